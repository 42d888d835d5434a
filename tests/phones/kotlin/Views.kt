package expo.modules.kotlin.views

import android.content.Context
import android.view.View
import android.widget.LinearLayout
import expo.modules.kotlin.AppContext

abstract class ExpoView(context: Context, val appContext: AppContext) : LinearLayout(context) {
  open val shouldUseAndroidLayout: Boolean = false
}

abstract class ViewDefinitionBuilder<T : View> {
  abstract fun Events(vararg callbacks: String)
  abstract fun <P> Prop(name: String, body: (view: T, prop: P) -> Unit)
  abstract fun <R, P0, P1> AsyncFunction(name: String, body: (p0: P0, p1: P1) -> R)
  abstract fun OnViewDidUpdateProps(body: (view: T) -> Unit)
  abstract fun OnViewDestroys(body: (view: T) -> Unit)
}
