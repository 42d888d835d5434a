package dev.crescent;

import android.os.Looper;
import android.view.Choreographer;
import android.view.KeyEvent;
import android.view.MotionEvent;
import android.view.SurfaceView;
import android.view.ViewGroup;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import phone.Device;

/** A view on the screen, and a player's hands. Places are in physical pixels, two for each logical one. */
final class Card extends CrescentView.Listener {
    static final int WIDTH = 640, HEIGHT = 480;
    /** Linux's scan codes. */
    static final int Q = 16, W = 17, R = 19, P = 25, S = 31, N = 49;

    final CrescentView view;
    final SurfaceView surface;
    final List<String> heard = new ArrayList<>();

    Card(CrescentView view, int column) {
        this.view = view;
        view.setListener(this);
        new ViewGroup(view.getContext()).addView(view, WIDTH, HEIGHT);
        surface = view.child(SurfaceView.class);
        surface.create(column * WIDTH, WIDTH, HEIGHT);
    }

    @Override public void onReady() { heard.add("ready"); }
    @Override public void onError(String message) { heard.add("error " + message); }
    @Override public void onReward(String reward) { heard.add("reward " + reward); }

    static void frames(int count) {
        while (count-- > 0) {
            for (Runnable task; (task = Looper.TASKS.poll()) != null; ) task.run();
            Choreographer.getInstance().refresh();
        }
    }

    /** Takes frames until it holds. A software GPU on a busy machine is slow. */
    static void until(BooleanSupplier condition) {
        for (long start = System.nanoTime(); !condition.getAsBoolean(); LockSupport.parkNanos(10_000_000)) {
            assert System.nanoTime() - start < 120e9 : "timed out";
            frames(1);
        }
    }

    boolean says(String name, Object value) {
        return Pattern.compile(Pattern.quote("\"" + name + "\":") + "\"?" + Pattern.quote(value.toString()) + "[\",}]").matcher(view.describe()).find();
    }

    void expect(String name, Object value) {
        assert says(name, value) : name + " is not " + value + " in " + view.describe();
    }

    Card started() {
        until(() -> says("stage", "playing"));
        frames(2);
        return this;
    }

    int steps() {
        return Integer.parseInt(find("\"steps\":(\\d+)").group(1));
    }

    int pixel(int x, int y) {
        return Device.pixel(surface.getSurface().window, x, y);
    }

    /** Waits for the bottom right corner to have this colour. */
    void turns(int color) {
        until(() -> pixel(view.width - 2, view.height - 2) == color);
    }

    void touch(int action, int index, float... places) {
        MotionEvent event = new MotionEvent();
        event.action = action;
        event.index = index;
        event.places = places;
        view.onTouchEvent(event);
        frames(2);
    }

    void tap(float x, float y) {
        touch(0, 0, x, y);
        touch(1, 0, x, y);
    }

    /** A HUD element's left, top, width and height, once it has slid in. */
    int[] rect(String label) {
        frames(45);
        String[] numbers = find("\"label\":\"" + label + "\",\"rect\":\\[(.*?)]").group(1).split(",");
        return List.of(numbers).stream().mapToInt(number -> (int) (2 * Float.parseFloat(number))).toArray();
    }

    void tap(String label) {
        int[] rect = rect(label);
        tap(rect[0] + rect[2] / 2, rect[1] + rect[3] / 2);
    }

    void press(int scanCode) {
        view.onKeyDown(0, new KeyEvent(0, scanCode, 0));
        view.onKeyUp(0, new KeyEvent(0, scanCode, 0));
        frames(2);
    }

    void remove() {
        view.destroy();
        surface.lose();
    }

    private Matcher find(String pattern) {
        Matcher found = Pattern.compile(pattern).matcher(view.describe());
        if (!found.find()) throw new AssertionError(pattern + " is not in " + view.describe());
        return found;
    }
}
