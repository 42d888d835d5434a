package android.webkit;

public class WebSettings {
    public void setJavaScriptEnabled(boolean on) {}
    public void setMediaPlaybackRequiresUserGesture(boolean on) {}
    public void setDomStorageEnabled(boolean on) {}
    public void setAllowFileAccess(boolean on) {}
    public void setAllowContentAccess(boolean on) {}
}
