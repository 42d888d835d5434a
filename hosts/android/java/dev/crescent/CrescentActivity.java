package dev.crescent;

import android.app.Activity;
import android.content.Intent;
import android.content.pm.PackageManager;
import android.media.AudioManager;
import android.os.Build;
import android.os.Bundle;
import android.view.View;
import android.view.WindowManager;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;

/** A whole app around the library's first game. */
@SuppressWarnings("deprecation") // Their successors need API 30 and 33.
public class CrescentActivity extends Activity {
    private CrescentView view;

    @Override
    protected void onCreate(Bundle saved) {
        super.onCreate(saved);
        getWindow().addFlags(WindowManager.LayoutParams.FLAG_KEEP_SCREEN_ON);
        setVolumeControlStream(AudioManager.STREAM_MUSIC);
        view = new CrescentView(this, null);
        view.setLaunchLink(getIntent().getDataString());
        view.setShareLink(shareLink());
        setContentView(view);
        view.requestFocus();
        if (Build.VERSION.SDK_INT >= 33) {
            listenForPredictiveBack();
        }
    }

    @Override
    protected void onNewIntent(Intent intent) {
        super.onNewIntent(intent);
        if (intent.getData() != null) {
            view.setLaunchLink(intent.getDataString());
        }
    }

    @Override
    protected void onResume() {
        super.onResume();
        view.setPaused(false);
    }

    @Override
    protected void onPause() {
        view.setPaused(true);
        super.onPause();
    }

    @Override
    protected void onDestroy() {
        view.destroy();
        super.onDestroy();
    }

    // The bars come back whenever another window has had the focus.
    @Override
    public void onWindowFocusChanged(boolean focused) {
        super.onWindowFocusChanged(focused);
        if (focused) {
            getWindow().getDecorView().setSystemUiVisibility(View.SYSTEM_UI_FLAG_IMMERSIVE_STICKY
                    | View.SYSTEM_UI_FLAG_FULLSCREEN | View.SYSTEM_UI_FLAG_HIDE_NAVIGATION | View.SYSTEM_UI_FLAG_LAYOUT_FULLSCREEN
                    | View.SYSTEM_UI_FLAG_LAYOUT_HIDE_NAVIGATION);
        }
    }

    @Override
    public void onBackPressed() {
        if (!view.back()) {
            moveTaskToBack(true);
        }
    }

    /** The app_link of crescent.toml, or null. */
    private String shareLink() {
        try {
            Bundle notes = getPackageManager().getActivityInfo(getComponentName(), PackageManager.GET_META_DATA).metaData;
            return notes == null ? null : notes.getString("dev.crescent.share_link");
        } catch (PackageManager.NameNotFoundException error) {
            throw new IllegalStateException(error);
        }
    }

    /**
     * From Android 16 the back gesture reaches only an OnBackInvokedCallback. It is made by reflection,
     * so that this compiles against any SDK from API 23.
     */
    private void listenForPredictiveBack() {
        InvocationHandler handler = new InvocationHandler() {
            @Override
            public Object invoke(Object proxy, Method method, Object[] arguments) throws ReflectiveOperationException {
                if (method.getDeclaringClass() == Object.class) {
                    return method.getName().equals("equals") ? (Object) (proxy == arguments[0]) : method.invoke(this, arguments);
                }
                onBackPressed();
                return null;
            }
        };
        try {
            Class<?> callback = Class.forName("android.window.OnBackInvokedCallback");
            Object dispatcher = Activity.class.getMethod("getOnBackInvokedDispatcher").invoke(this);
            Class.forName("android.window.OnBackInvokedDispatcher")
                    .getMethod("registerOnBackInvokedCallback", int.class, callback)
                    .invoke(dispatcher, 0, Proxy.newProxyInstance(getClassLoader(), new Class<?>[] {callback}, handler));
        } catch (ReflectiveOperationException error) {
            throw new IllegalStateException(error);
        }
    }
}
