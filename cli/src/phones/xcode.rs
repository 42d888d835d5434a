//! `project.pbxproj`: a graph of objects, as an old-style property list.

use serde_json::{Map, Value, json};

/// Each file that the project shows, with Xcode's name for its type.
const FILES: [(&str, &str); 7] = [
    ("App/main.c", "sourcecode.c.c"),
    ("App/Assets.xcassets", "folder.assetcatalog"),
    ("App/Info.plist", "text.plist.xml"),
    ("PrivacyInfo.xcprivacy", "text.xml"),
    ("Licenses.txt", "text"),
    ("Signing.xcconfig", "text.xcconfig"),
    ("Game.xcconfig", "text.xcconfig"),
];
const LIBRARY: &str = "$(DERIVED_FILE_DIR)/libcrescent_games.a";
const PROJECT: &str = "C0000000000000000000FFFF";

#[derive(Default)]
struct Objects(Map<String, Value>);

impl Objects {
    fn add(&mut self, kind: &str, mut object: Value) -> String {
        let id = format!("C{:023X}", self.0.len());
        object["isa"] = kind.into();
        self.0.insert(id.clone(), object);
        id
    }

    fn configurations(&mut self, settings: &Value, base: Option<&String>) -> String {
        let list = ["Debug", "Release"].map(|name| {
            let mut configuration = json!({ "name": name, "buildSettings": settings });
            configuration["buildSettings"]["ONLY_ACTIVE_ARCH"] =
                if name == "Debug" { "YES" } else { "NO" }.into();
            base.into_iter().for_each(|base| {
                configuration["baseConfigurationReference"] = base.as_str().into()
            });
            self.add("XCBuildConfiguration", configuration)
        });
        self.add(
            "XCConfigurationList",
            json!({ "buildConfigurations": list, "defaultConfigurationName": "Release" }),
        )
    }

    fn phase(&mut self, kind: &str, files: &[&String], mut phase: Value) -> String {
        phase["files"] =
            files.iter().map(|file| self.add("PBXBuildFile", json!({ "fileRef": file }))).collect();
        phase["buildActionMask"] = "2147483647".into();
        phase["runOnlyForDeploymentPostprocessing"] = "0".into();
        self.add(kind, phase)
    }

    /// Gives the target and its product. `clip` is the same pair for an App Clip that it embeds.
    fn target(
        &mut self,
        name: &str,
        kind: &str,
        settings: &Value,
        files: &[String; 7],
        clip: Option<&(String, String)>,
    ) -> (String, String) {
        let [main, assets, _, privacy, licenses, ..] = files;
        let script = json!({
            "name": "Build Rust",
            "alwaysOutOfDate": "1",
            "outputPaths": [LIBRARY],
            "shellPath": "/bin/sh",
            "shellScript": "sh \"$SRCROOT/build-rust.sh\" \"$SCRIPT_OUTPUT_FILE_0\"\n",
        });
        let mut phases = vec![
            self.phase("PBXShellScriptBuildPhase", &[], script),
            self.phase("PBXSourcesBuildPhase", &[main], json!({})),
            self.phase("PBXFrameworksBuildPhase", &[], json!({})),
            self.phase("PBXResourcesBuildPhase", &[assets, privacy, licenses], json!({})),
        ];
        let mut dependencies = Vec::new();
        if let Some((target, product)) = clip {
            let embed = json!({ "name": "Embed App Clips", "dstPath": "$(CONTENTS_FOLDER_PATH)/AppClips", "dstSubfolderSpec": "16" });
            phases.push(self.phase("PBXCopyFilesBuildPhase", &[product], embed));
            let proxy = self.add("PBXContainerItemProxy", json!({ "containerPortal": PROJECT, "proxyType": "1", "remoteGlobalIDString": target, "remoteInfo": "Clip" }));
            dependencies.push(
                self.add("PBXTargetDependency", json!({ "target": target, "targetProxy": proxy })),
            );
        }
        let product = self.add("PBXFileReference", json!({ "explicitFileType": "wrapper.application", "path": format!("{name}.app"), "sourceTree": "BUILT_PRODUCTS_DIR" }));
        let target = json!({
            "name": name,
            "productName": name,
            "productType": kind,
            "productReference": product,
            "buildConfigurationList": self.configurations(settings, None),
            "buildPhases": phases,
            "buildRules": [],
            "dependencies": dependencies,
        });
        (self.add("PBXNativeTarget", target), product)
    }
}

pub fn project(id: &str, frameworks: &str, app_clip: bool) -> String {
    let mut objects = Objects::default();
    let files = FILES.map(|(path, kind)| {
        objects.add(
            "PBXFileReference",
            json!({ "path": path, "lastKnownFileType": kind, "sourceTree": "<group>" }),
        )
    });
    let clip = app_clip.then(|| {
        let settings = json!({ "PRODUCT_BUNDLE_IDENTIFIER": format!("{id}.Clip"), "INFOPLIST_FILE": "Clip/Info.plist", "IPHONEOS_DEPLOYMENT_TARGET": "17.0", "CODE_SIGN_ENTITLEMENTS": "Clip/Clip.entitlements" });
        objects.target("Clip", "com.apple.product-type.application.on-demand-install-capable", &settings, &files, None)
    });
    let settings = json!({ "PRODUCT_BUNDLE_IDENTIFIER": id, "INFOPLIST_FILE": "App/Info.plist", "CODE_SIGN_ENTITLEMENTS": "App/App.entitlements" });
    let app = objects.target(
        "Game",
        "com.apple.product-type.application",
        &settings,
        &files,
        clip.as_ref(),
    );
    let (targets, products): (Vec<String>, Vec<String>) = [app].into_iter().chain(clip).unzip();

    let frameworks: String =
        frameworks.split(' ').map(|name| format!(" -framework {name}")).collect();
    let shared = json!({
        "ALWAYS_SEARCH_USER_PATHS": "NO",
        "ASSETCATALOG_COMPILER_APPICON_NAME": "AppIcon",
        "CODE_SIGN_STYLE": "Automatic",
        "DEAD_CODE_STRIPPING": "YES",
        "DOLLAR": "$",
        "ENABLE_USER_SCRIPT_SANDBOXING": "NO",
        "IPHONEOS_DEPLOYMENT_TARGET": "15.1",
        "OTHER_LDFLAGS": format!("\"{LIBRARY}\" -liconv -lobjc{frameworks}"),
        "PRODUCT_NAME": "$(TARGET_NAME)",
        "SDKROOT": "iphoneos",
        "TARGETED_DEVICE_FAMILY": "1,2",
    });
    let products = objects.add(
        "PBXGroup",
        json!({ "name": "Products", "children": products, "sourceTree": "<group>" }),
    );
    let project = json!({
        "isa": "PBXProject",
        "attributes": {},
        "buildConfigurationList": objects.configurations(&shared, files.last()),
        "compatibilityVersion": "Xcode 14.0",
        "developmentRegion": "en",
        "knownRegions": ["en", "Base"],
        "mainGroup": objects.add("PBXGroup", json!({ "children": files.iter().chain([&products]).collect::<Vec<_>>(), "sourceTree": "<group>" })),
        "productRefGroup": products,
        "projectDirPath": "",
        "projectRoot": "",
        "targets": targets,
    });
    objects.0.insert(PROJECT.into(), project);
    let root = json!({ "archiveVersion": "1", "classes": {}, "objectVersion": "56", "objects": objects.0, "rootObject": PROJECT });
    format!("// !$*UTF8*$!\n{}\n", old_style(&root, 0))
}

fn old_style(value: &Value, depth: usize) -> String {
    let (outer, inner) = ("\t".repeat(depth), "\t".repeat(depth + 1));
    match value {
        Value::Object(entries) => {
            let lines: String = entries
                .iter()
                .map(|(key, value)| format!("{inner}{key} = {};\n", old_style(value, depth + 1)))
                .collect();
            format!("{{\n{lines}{outer}}}")
        }
        Value::Array(items) => {
            let lines: String = items
                .iter()
                .map(|item| format!("{inner}{},\n", old_style(item, depth + 1)))
                .collect();
            format!("(\n{lines}{outer})")
        }
        Value::String(word)
            if !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric()) =>
        {
            word.clone()
        }
        // The strings here are ASCII, which both formats quote alike.
        other => other.to_string(),
    }
}
