//! The native half of `dev.crescent.CrescentWebView`. It keeps nothing, so any thread may call it.

use super::{JniResult, native, text};
use crate::platform::embed::guard;
use crate::platform::embed::web_game::{CLOSE_SCRIPT, WebGame, WebSettings};
use jni::Env;
use jni::objects::JString;
use std::path::Path;

/// None when the address or the id is refused; `lastError` says why.
fn game(env: &Env, url: &JString, id: &JString) -> JniResult<Option<WebGame>> {
    let (url, id, mut game) = (text(env, url)?.unwrap_or_default(), text(env, id)?, None);
    guard(|| WebGame::new(&url, id.as_deref()).map(|made| game = Some(made)));
    Ok(game)
}

fn or_null<'a>(env: &mut Env<'a>, text: Option<String>) -> JniResult<JString<'a>> {
    text.map_or(Ok(JString::default()), |text| env.new_string(text))
}

native! {
    fn webBase(env, url: JString<'a>, id: JString<'a>) -> JString<'a> {
        let game = game(env, &url, &id)?;
        or_null(env, game.map(|game| game.base()))
    }

    fn webPage(env, url: JString<'a>, id: JString<'a>, secret: JString<'a>) -> JString<'a> {
        let known = game(env, &url, &id)?.zip(text(env, &secret)?);
        or_null(env, known.map(|(game, secret)| game.page(&secret)))
    }

    fn webAllows(env, url: JString<'a>, id: JString<'a>, wanted: JString<'a>) -> bool {
        let known = game(env, &url, &id)?.zip(text(env, &wanted)?);
        Ok(known.is_some_and(|(game, wanted)| game.allows(&wanted)))
    }

    fn webSaves(env, url: JString<'a>, id: JString<'a>, storage: JString<'a>, changes: JString<'a>) -> JString<'a> {
        let (known, changes) = (game(env, &url, &id)?.zip(text(env, &storage)?), text(env, &changes)?);
        or_null(env, known.map(|(game, storage)| match changes {
            Some(changes) => game.store(Path::new(&storage), &changes),
            None => game.open(Path::new(&storage)),
        }))
    }

    fn webSettings(env, active: bool, can_exit: bool, launch: JString<'a>, share: JString<'a>, language: JString<'a>, top: f32, right: f32, bottom: f32, left: f32) -> JString<'a> {
        let (launch, share, language) = (text(env, &launch)?, text(env, &share)?, text(env, &language)?.unwrap_or_default());
        env.new_string(WebSettings { active, can_exit, launch, share, language, insets: [top, right, bottom, left] }.script())
    }

    fn webClose(env) -> JString<'a> {
        env.new_string(CLOSE_SCRIPT)
    }
}
