// Stands in for the Android Gradle plugin 9 and Expo's. It has only those parts of their public interfaces that the
// exported scripts use, so any other name fails.

import groovy.json.JsonOutput
import java.util.function.Function
import org.gradle.api.Action
import org.gradle.api.Plugin
import org.gradle.api.Project
import org.gradle.api.Task
import org.gradle.api.file.DirectoryProperty
import org.gradle.api.tasks.TaskProvider

class AndroidPlugin implements Plugin<Project> {
    void apply(Project project) {
        def android = project.extensions.create('android', Android, project)
        def components = project.extensions.create('androidComponents', Components, project)
        def assemble = project.tasks.register('assembleRelease')
        project.afterEvaluate {
            def jniLibs = new Directories(project: project, user: assemble)
            components.listeners*.execute([name: 'release', sources: [jniLibs: jniLibs]])
            def settings = android.defaultConfig.properties.findAll { it.key != 'class' } + [signing: android.buildTypes.release.signingConfig?.keyAlias]
            def report = project.file('build/settings.json')
            report.parentFile.mkdirs()
            report.text = JsonOutput.toJson(settings)
        }
    }
}

class ExpoPlugin implements Plugin<Project> {
    void apply(Project project) {
        project.android.defaultConfig.minSdk = 24
    }
}

class Android {
    private final Project project
    String namespace
    int compileSdk
    final Flavor defaultConfig = new Flavor()
    final Map<String, BuildType> buildTypes = [release: new BuildType()]
    final def signingConfigs

    Android(Project project) {
        this.project = project
        signingConfigs = project.objects.domainObjectContainer(Signing) { new Signing(name: it) }
    }

    void defaultConfig(Closure change) { project.configure(defaultConfig, change) }
}

class Flavor {
    String applicationId, versionName
    Integer minSdk, targetSdk, versionCode
    final Map<String, Set<String>> ndk = [abiFilters: [] as Set]

    void consumerProguardFiles(Object... files) {}
}

class BuildType {
    Signing signingConfig

    void proguardFiles(Object... files) {}
}

class Signing {
    String name, storePassword, keyAlias, keyPassword
    File storeFile
}

class Components {
    final List<Action> listeners = []
    final Map sdkComponents

    Components(Project project) {
        sdkComponents = [sdkDirectory: project.layout.dir(project.provider { new File(System.getenv('ANDROID_HOME')) })]
    }

    Selector selector() { new Selector() }
    void onVariants(Selector selector, Action listener) { listeners << listener }
}

class Selector {
    Selector all() { this }
}

class Directories {
    Project project
    TaskProvider user

    void addGeneratedSourceDirectory(TaskProvider task, Function<Task, DirectoryProperty> output) {
        task.configure { output.apply(it).set(project.layout.buildDirectory.dir('generated/jniLibs')) }
        user.configure { it.dependsOn(task) }
    }
}
