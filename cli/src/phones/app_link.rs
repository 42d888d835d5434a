//! The https address that opens the app, and the files by which its site agrees to that.

use crate::project::Project;
use serde_json::json;

/// The manifest has checked that no part of it needs escaping.
pub struct AppLink<'a> {
    pub link: &'a str,
    pub domain: &'a str,
    /// With no slash at its end, so empty for a whole site.
    pub path: &'a str,
}

impl<'a> AppLink<'a> {
    pub fn of(game: &'a Project) -> Option<Self> {
        let link = game.manifest.app_link.as_deref()?;
        let rest = link.strip_prefix("https://")?;
        let (domain, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        Some(Self { link, domain, path: path.trim_end_matches('/') })
    }

    /// `.well-known/assetlinks.json`
    pub fn for_android(&self, id: &str) -> String {
        let statements = json!([{
            "relation": ["delegate_permission/common.handle_all_urls"],
            "target": { "namespace": "android_app", "package_name": id, "sha256_cert_fingerprints": ["FINGERPRINT"] },
        }]);
        format!("{statements:#}\n")
    }

    /// `.well-known/apple-app-site-association`
    pub fn for_ios(&self, id: &str, app_clip: bool) -> String {
        let exact = (!self.path.is_empty()).then(|| self.path.to_owned());
        let paths = exact.into_iter().chain([format!("{}/*", self.path)]);
        let components: Vec<_> = paths.map(|path| json!({ "/": path })).collect();
        let details = json!([{ "appIDs": [format!("TEAM.{id}")], "components": components }]);
        let mut association = json!({ "applinks": { "details": details } });
        if app_clip {
            association["appclips"] = json!({ "apps": [format!("TEAM.{id}.Clip")] });
        }
        format!("{association:#}\n")
    }
}
