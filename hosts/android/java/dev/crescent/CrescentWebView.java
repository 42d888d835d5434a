package dev.crescent;

import android.content.Context;
import android.graphics.Color;
import android.os.Handler;
import android.os.Looper;
import android.util.Log;
import android.view.MotionEvent;
import android.view.WindowInsets;
import android.webkit.JavascriptInterface;
import android.webkit.RenderProcessGoneDetail;
import android.webkit.WebSettings;
import android.webkit.WebView;
import android.webkit.WebViewClient;
import java.util.Locale;
import java.util.UUID;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/** A game's web export in the system's web view, with its saves held by the app. */
public final class CrescentWebView extends CrescentCard {
    /** A game gets this long to save before its page is taken down. */
    private static final long LONGEST_SAVE_MS = 3000;
    /** Saves are read and written here, in order. */
    private static final Executor DISK = Executors.newSingleThreadExecutor();

    private final Handler main = new Handler(Looper.getMainLooper());
    private final String secret = UUID.randomUUID().toString();
    private final String url, id;
    private WebView page;
    private String launchLink, shareLink;
    private Runnable onExit;
    private boolean active = true;
    private boolean paused, listening, closed, destroyed;

    /** A game whose saves go by its address. */
    public CrescentWebView(Context context, String url) {
        this(context, url, null);
    }

    /**
     * @param url the https address of the export's folder
     * @param id names the game's saves, for a game whose address may change; may be null
     * @throws IllegalArgumentException when the address is not https, or the library was not built for this processor
     */
    public CrescentWebView(Context context, String url, String id) {
        super(context);
        this.url = url;
        this.id = id;
        if (Native.webBase(url, id) == null) {
            throw new IllegalArgumentException(Native.lastError());
        }
        load();
    }

    @Override
    public void setActive(boolean active) {
        this.active = active;
        // The system ends the pages of an app that is short of memory.
        if (active && page == null && !destroyed) {
            load();
        }
        tellSettings();
    }

    @Override
    public void setPaused(boolean paused) {
        this.paused = paused;
        setActive(active);
    }

    /** A new link lets the game save, and starts it again. */
    @Override
    public void setLaunchLink(String link) {
        launchLink = link;
        tellSettings();
    }

    @Override
    public void setShareLink(String link) {
        shareLink = link;
        tellSettings();
    }

    @Override
    public void setOnExit(Runnable onExit) {
        this.onExit = onExit;
        tellSettings();
    }

    @Override
    public boolean back() {
        return false;
    }

    @Override
    public void close() {
        closed = true;
        run(Native.webClose());
    }

    @Override
    public void destroy() {
        if (!destroyed) {
            destroyed = true;
            onExit = null;
            setListener(null);
            close();
            main.postDelayed(this::takeDown, listening ? LONGEST_SAVE_MS : 0);
        }
    }

    @Override
    public WindowInsets onApplyWindowInsets(WindowInsets insets) {
        tellSettings();
        return insets;
    }

    @Override
    protected void onLayout(boolean changed, int left, int top, int right, int bottom) {
        super.onLayout(changed, left, top, right, bottom);
        tellSettings();
    }

    // Two-finger gestures belong to the game, not to a feed around it.
    @Override
    public boolean onInterceptTouchEvent(MotionEvent event) {
        if (event.getActionMasked() == MotionEvent.ACTION_POINTER_DOWN) {
            getParent().requestDisallowInterceptTouchEvent(true);
        }
        return false;
    }

    private void load() {
        page = new WebView(getContext());
        WebSettings settings = page.getSettings();
        settings.setJavaScriptEnabled(true);
        settings.setMediaPlaybackRequiresUserGesture(false);
        // All of an app's web views share one localStorage for each server, where games could read each other's.
        settings.setDomStorageEnabled(false);
        settings.setAllowFileAccess(false);
        settings.setAllowContentAccess(false);
        page.setBackgroundColor(Color.BLACK);
        page.setWebViewClient(new Guard());
        page.addJavascriptInterface(new Bridge(), "CrescentApp");
        page.loadDataWithBaseURL(Native.webBase(url, id), Native.webPage(url, id, secret), "text/html", "utf-8", null);
        addView(page, LayoutParams.MATCH_PARENT, LayoutParams.MATCH_PARENT);
    }

    private void takeDown() {
        listening = false;
        if (page != null) {
            removeView(page);
            page.destroy();
            page = null;
        }
    }

    private void run(String script) {
        if (listening) {
            page.evaluateJavascript(script, null);
        }
    }

    private void tellSettings() {
        WindowInsets window = getRootWindowInsets();
        float[] insets = window == null ? new float[4] : new SafeArea(this, window).edges(scale());
        String language = Locale.getDefault().toLanguageTag();
        run(Native.webSettings(active && !paused, onExit != null, launchLink, shareLink, language, insets[0], insets[1], insets[2], insets[3]));
    }

    private void hear(String kind, String text) {
        switch (kind) {
            case "hello":
                listening = page != null;
                tellSettings();
                if (closed) {
                    close();
                }
                break;
            case "ready":
                closed = false;
                listener.onReady();
                break;
            case "error":
                fail(text);
                break;
            case "exit":
                if (onExit != null) {
                    onExit.run();
                }
                break;
            case "open":
            case "store":
                DISK.execute(() -> {
                    String answer = Native.webSaves(url, id, storage, kind.equals("store") ? text : null);
                    main.post(() -> run(answer));
                });
                break;
            case "closed":
                if (destroyed) {
                    takeDown();
                }
                break;
            default:
                break;
        }
    }

    private void fail(String message) {
        Log.e(TAG, message);
        listener.onError(message);
    }

    /** Android gives it to every frame, so only a message with the page's secret is heard. */
    public final class Bridge {
        @JavascriptInterface
        public void post(String given, String kind, String text) {
            if (secret.equals(given)) {
                main.post(() -> hear(kind, text));
            }
        }
    }

    private final class Guard extends WebViewClient {
        @Override
        @SuppressWarnings("deprecation") // Its successor needs API 24 to compile, and calls this.
        public boolean shouldOverrideUrlLoading(WebView view, String wanted) {
            return !Native.webAllows(url, id, wanted);
        }

        // From API 26. Unless this says that it is handled, Android ends the whole app.
        public boolean onRenderProcessGone(WebView view, RenderProcessGoneDetail detail) {
            takeDown();
            fail("the system ended the game's page, which is loaded again when it is next made active");
            return true;
        }
    }
}
