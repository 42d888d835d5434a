package android.os;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

public class Handler {
    public Handler(Looper looper) {}
    public boolean post(Runnable task) { return Looper.TASKS.add(task); }

    public boolean postDelayed(Runnable task, long milliseconds) {
        CompletableFuture.delayedExecutor(milliseconds, TimeUnit.MILLISECONDS).execute(() -> post(task));
        return true;
    }
}
