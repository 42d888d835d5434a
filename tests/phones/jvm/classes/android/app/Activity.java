package android.app;

import android.content.ComponentName;
import android.content.Context;
import android.content.Intent;
import android.os.Bundle;
import android.view.View;
import android.view.Window;
import android.window.OnBackInvokedCallback;
import android.window.OnBackInvokedDispatcher;

public class Activity extends Context {
    public final Intent intent = new Intent("android.intent.action.VIEW");
    public View content;
    public OnBackInvokedCallback back;
    public boolean movedToBack;

    public Window getWindow() { return new Window(); }
    public Intent getIntent() { return intent; }
    public ComponentName getComponentName() { return null; }
    public OnBackInvokedDispatcher getOnBackInvokedDispatcher() { return (priority, callback) -> back = callback; }
    public ClassLoader getClassLoader() { return getClass().getClassLoader(); }
    public void setVolumeControlStream(int stream) {}
    public void setContentView(View view) { content = view; }
    public boolean moveTaskToBack(boolean any) { return movedToBack = true; }
    protected void onCreate(Bundle saved) {}
    protected void onResume() {}
    protected void onPause() {}
    protected void onDestroy() {}
}
