package expo.modules.kotlin.viewevent

import android.view.View
import kotlin.properties.ReadOnlyProperty

fun interface ViewEventCallback<T> {
  operator fun invoke(arg: T)
}

fun View.EventDispatcher(): ReadOnlyProperty<View, ViewEventCallback<Map<String, Any>>> = TODO()
