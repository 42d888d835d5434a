# The engine finds these by name.
-keep class dev.crescent.Native { *; }
-keep class dev.crescent.SystemText { *; }
# A game's page calls this, and Android that.
-keepclassmembers class dev.crescent.CrescentWebView$* { public *; }
