package expo.modules.kotlin.modules

import android.view.View
import expo.modules.kotlin.views.ViewDefinitionBuilder
import kotlin.reflect.KClass

abstract class Module {
  abstract fun definition(): ModuleDefinitionData
}

class ModuleDefinitionData

fun Module.ModuleDefinition(block: ModuleDefinitionBuilder.() -> Unit): ModuleDefinitionData = TODO()

abstract class ModuleDefinitionBuilder {
  abstract fun Name(name: String)
  abstract fun OnActivityEntersBackground(body: () -> Unit)
  abstract fun OnActivityEntersForeground(body: () -> Unit)
  abstract fun <T : View> View(kind: KClass<T>, body: ViewDefinitionBuilder<T>.() -> Unit)
}
