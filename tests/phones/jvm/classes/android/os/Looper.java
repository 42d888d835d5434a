package android.os;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** A test's own thread is the main one, and takes these. */
public class Looper {
    public static final BlockingQueue<Runnable> TASKS = new LinkedBlockingQueue<>();

    public static Looper getMainLooper() { return new Looper(); }
}
