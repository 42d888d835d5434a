import ExpoModulesCore
import UIKit

public class CrescentModule: Module {
  public func definition() -> ModuleDefinition {
    Name("Crescent")

    View(CrescentExpoView.self) {
      Events("onNews")
      Prop("game") { (view: CrescentExpoView, id: String?) in view.source.game = id }
      Prop("url") { (view: CrescentExpoView, url: String?) in view.source.url = url }
      Prop("savesId") { (view: CrescentExpoView, id: String?) in view.source.savesId = id }
      Prop("active") { (view: CrescentExpoView, active: Bool) in view.active = active }
      Prop("canExit") { (view: CrescentExpoView, canExit: Bool) in view.canExit = canExit }
      Prop("hasBreaks") { (view: CrescentExpoView, has: Bool) in view.hasBreaks = has }
      Prop("hasRewards") { (view: CrescentExpoView, has: Bool) in view.hasRewards = has }
      Prop("launchURL") { (view: CrescentExpoView, link: String?) in view.launchLink = link }
      Prop("shareURL") { (view: CrescentExpoView, link: String?) in view.shareLink = link }
      AsyncFunction("endAd") { (view: CrescentExpoView, earned: Bool) in view.endAd(earned) }
      OnViewDidUpdateProps { (view: CrescentExpoView) in view.update() }
    }
  }
}

struct CrescentSource: Equatable {
  var game: String?
  var url: String?
  var savesId: String?
}

/// A built-in game or a downloaded one, which is freed with this.
private final class Card {
  let view: UIView
  /// 0 for a downloaded game.
  let game: CrescentGame

  var pointer: UnsafeMutableRawPointer { Unmanaged.passUnretained(view).toOpaque() }

  init?(_ source: CrescentSource) {
    var game: CrescentGame = 0
    var made: UnsafeMutableRawPointer?
    if let url = source.url {
      made = crescent_ios_web_view(url, source.savesId)
    } else if crescent_create(source.game, &game) == CRESCENT_STATUS_OK {
      made = crescent_ios_view(game)
    }
    guard let made else { return nil }
    self.view = Unmanaged<UIView>.fromOpaque(made).takeRetainedValue()
    self.game = game
  }

  deinit {
    crescent_ios_listen(pointer, nil, nil)
    _ = game == 0 ? crescent_ios_web_destroy(pointer) : crescent_destroy(game)
  }
}

final class CrescentExpoView: ExpoView {
  let onNews = EventDispatcher()
  var source = CrescentSource()
  var active = true
  var canExit = false
  var hasBreaks = false
  var hasRewards = false
  var launchLink: String?
  var shareLink: String?

  private var card: Card?
  private var shown: CrescentSource?
  private var toldLink: String?

  override func layoutSubviews() {
    super.layoutSubviews()
    card?.view.frame = bounds
  }

  func update() {
    if source != shown {
      replaceCard()
    }
    guard let card else { return }
    if card.game == 0 {
      crescent_ios_web_set(card.pointer, active, canExit, launchLink, shareLink)
      return
    }
    crescent_set_active(card.game, active)
    // A running game is told of each link that is set, and every swipe comes here.
    if launchLink != toldLink {
      toldLink = launchLink
      crescent_set_launch_link(card.game, launchLink)
    }
    crescent_set_share_link(card.game, shareLink)
    crescent_set_ads(card.game, hasBreaks, hasRewards)
    // The listener hears of an exit, so the callback has nothing to do.
    let exited: CrescentExitCallback = { _, _ in }
    crescent_set_exit_callback(card.game, canExit ? exited : nil, nil)
  }

  func endAd(_ earned: Bool) {
    crescent_end_ad(card?.game ?? 0, earned)
  }

  private func replaceCard() {
    card?.view.removeFromSuperview()
    card = nil
    shown = source
    toldLink = nil
    guard let made = Card(source) else {
      let reason = String(cString: crescent_last_error())
      NSLog("%@", reason)
      // Events reach JavaScript only once the view is mounted.
      DispatchQueue.main.async { [weak self] in self?.onNews(["type": "error", "text": reason]) }
      return
    }
    let heard: CrescentListener = { request, view in
      Unmanaged<CrescentExpoView>.fromOpaque(view!).takeUnretainedValue().hear(request!.pointee)
    }
    crescent_ios_listen(made.pointer, heard, Unmanaged.passUnretained(self).toOpaque())
    made.view.frame = bounds
    addSubview(made.view)
    card = made
  }

  private func hear(_ request: CrescentRequest) {
    let type: String
    switch request.kind {
    case CRESCENT_REQUEST_KIND_READY: type = "ready"
    case CRESCENT_REQUEST_KIND_ERROR: type = "error"
    case CRESCENT_REQUEST_KIND_EXIT: type = "exit"
    case CRESCENT_REQUEST_KIND_SHOW_BREAK: type = "break"
    case CRESCENT_REQUEST_KIND_SHOW_REWARD: type = "reward"
    default: return
    }
    onNews(["type": type, "text": String(cString: request.text)])
  }
}
