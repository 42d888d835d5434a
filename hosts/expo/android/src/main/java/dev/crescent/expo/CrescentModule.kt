package dev.crescent.expo

import android.content.Context
import android.util.Log
import dev.crescent.CrescentCard
import dev.crescent.CrescentView
import dev.crescent.CrescentWebView
import expo.modules.kotlin.AppContext
import expo.modules.kotlin.modules.Module
import expo.modules.kotlin.modules.ModuleDefinition
import expo.modules.kotlin.viewevent.EventDispatcher
import expo.modules.kotlin.views.ExpoView

class CrescentModule : Module() {
  private val views = mutableSetOf<CrescentExpoView>()

  override fun definition() = ModuleDefinition {
    Name("Crescent")

    OnActivityEntersBackground { views.forEach { it.card?.setPaused(true) } }
    OnActivityEntersForeground { views.forEach { it.card?.setPaused(false) } }

    View(CrescentExpoView::class) {
      Events("onNews")
      Prop("game") { view: CrescentExpoView, id: String? -> view.source = view.source.copy(game = id) }
      Prop("url") { view: CrescentExpoView, url: String? -> view.source = view.source.copy(url = url) }
      Prop("savesId") { view: CrescentExpoView, id: String? -> view.source = view.source.copy(savesId = id) }
      Prop("active") { view: CrescentExpoView, active: Boolean -> view.active = active }
      Prop("canExit") { view: CrescentExpoView, canExit: Boolean -> view.canExit = canExit }
      Prop("hasBreaks") { view: CrescentExpoView, has: Boolean -> view.hasBreaks = has }
      Prop("hasRewards") { view: CrescentExpoView, has: Boolean -> view.hasRewards = has }
      Prop("launchURL") { view: CrescentExpoView, link: String? -> view.launchLink = link }
      Prop("shareURL") { view: CrescentExpoView, link: String? -> view.shareLink = link }
      AsyncFunction("endAd") { view: CrescentExpoView, earned: Boolean -> view.endAd(earned) }

      OnViewDidUpdateProps { view: CrescentExpoView ->
        views.add(view)
        view.update()
      }
      OnViewDestroys { view: CrescentExpoView ->
        views.remove(view)
        view.release()
      }
    }
  }
}

data class Source(val game: String? = null, val url: String? = null, val savesId: String? = null)

class CrescentExpoView(context: Context, appContext: AppContext) : ExpoView(context, appContext) {
  // React Native does not lay out the views that native code adds.
  override val shouldUseAndroidLayout = true

  private val onNews by EventDispatcher()
  private var shown: Source? = null
  private var toldLink: String? = null
  var card: CrescentCard? = null
  var source = Source()
  var active = true
  var canExit = false
  var hasBreaks = false
  var hasRewards = false
  var launchLink: String? = null
  var shareLink: String? = null

  private val listener = object : CrescentView.Listener() {
    override fun onReady() = tell("ready")
    override fun onError(message: String) = tell("error", message)
    override fun onBreak() = tell("break")
    override fun onReward(reward: String) = tell("reward", reward)
  }

  fun update() {
    if (source != shown) {
      replaceCard()
    }
    val card = card ?: return
    card.setActive(active)
    // A running game is told of each link that is set, and every swipe comes here.
    if (launchLink != toldLink) {
      toldLink = launchLink
      card.setLaunchLink(launchLink)
    }
    card.setShareLink(shareLink)
    card.setOnExit(if (canExit) Runnable { tell("exit") } else null)
    (card as? CrescentView)?.setAds(hasBreaks, hasRewards)
  }

  fun endAd(earned: Boolean) {
    (card as? CrescentView)?.endAd(earned)
  }

  fun release() {
    card?.destroy()
    card = null
    toldLink = null
    removeAllViews()
  }

  private fun replaceCard() {
    release()
    shown = source
    try {
      val made = source.url?.let { CrescentWebView(context, it, source.savesId) } ?: CrescentView(context, source.game)
      made.setListener(listener)
      addView(made, LayoutParams(LayoutParams.MATCH_PARENT, LayoutParams.MATCH_PARENT))
      card = made
    } catch (error: IllegalArgumentException) {
      Log.e("Crescent", error.message.orEmpty())
      // Events reach JavaScript only once the view is mounted.
      post { tell("error", error.message.orEmpty()) }
    }
  }

  private fun tell(type: String, text: String = "") = onNews(mapOf("type" to type, "text" to text))
}
