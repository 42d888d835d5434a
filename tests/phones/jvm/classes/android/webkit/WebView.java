package android.webkit;

import android.content.Context;
import android.view.View;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** It shows nothing itself; `WebCard` hands its page to a real browser. */
public class WebView extends View {
    public final BlockingQueue<String> scripts = new LinkedBlockingQueue<>();
    public WebViewClient client;
    public Object bridge;
    public String bridgeName, page;
    public volatile boolean destroyed;

    public WebView(Context context) { super(context); }
    public WebSettings getSettings() { return new WebSettings(); }
    public void setWebViewClient(WebViewClient client) { this.client = client; }
    public void addJavascriptInterface(Object bridge, String name) { this.bridge = bridge; bridgeName = name; }
    public void loadDataWithBaseURL(String base, String page, String type, String encoding, String history) { this.page = page; }
    public void destroy() { destroyed = true; }

    public void evaluateJavascript(String script, ValueCallback<String> done) {
        if (destroyed) throw new IllegalStateException("the web view is destroyed");
        scripts.add(script);
    }
}
