package dev.crescent;

import static dev.crescent.Card.frames;
import static dev.crescent.Card.until;

import android.content.Context;
import android.hardware.SensorEvent;
import android.os.Build;
import android.view.Choreographer;
import android.view.Display;
import android.view.InputDevice;
import android.view.KeyEvent;
import android.view.MotionEvent;
import android.view.WindowInsets;
import android.webkit.WebView;
import android.widget.EditText;
import android.widget.TextView;
import java.io.File;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import phone.Device;

/** Runs the named scenes, and checks after each that nothing is left behind. The first argument is the app's folder. */
public final class Views {
    static final String GUEST = "dev.crescent.testembedded";
    static final int BLUE = 0x2080e0, RED = 0xe04020;
    static final int DOWN = 0, CANCEL = 3, POINTER_DOWN = 5, POINTER_UP = 6;

    public static void main(String[] arguments) throws Exception {
        Context.files = new File(arguments[0]);
        for (String scene : List.of(arguments).subList(1, arguments.length)) {
            Views.class.getDeclaredMethod(scene).invoke(null);
            until(() -> Device.openStreams() == 0);
            assert Device.heldWindows() == 0 && Choreographer.getInstance().waiting.isEmpty();
            assert Context.AUDIO.holders.isEmpty() && Context.SENSORS.listeners.isEmpty() && Context.INPUT.listeners.isEmpty();
            System.out.println("ok " + scene);
        }
        System.exit(0);
    }

    static Card guest() {
        return new Card(new CrescentView(new Context(), GUEST), 0).started();
    }

    static String refusal(Supplier<CrescentCard> make) {
        try {
            throw new AssertionError(make.get());
        } catch (IllegalArgumentException error) {
            return error.getMessage();
        }
    }

    static void app() {
        Locale.setDefault(Locale.forLanguageTag("pt-BR"));
        CrescentActivity activity = new CrescentActivity();
        activity.intent.data = "https://example.com/guest?color=e04020";
        activity.onCreate(null);
        activity.onResume();
        Card card = new Card((CrescentView) activity.content, 0);
        frames(1);
        // The main thread is back before the game has loaded.
        card.expect("stage", "waiting");
        card.started().turns(RED);
        card.expect("language", "pt-BR");
        assert card.heard.equals(List.of("ready")) && card.surface.getSurface().frameRate == 90;
        assert Device.logcat().split("I/Crescent: first frame shown after \\d+ ms").length == 2;

        card.press(Card.S);
        assert activity.started.chosenFor.extras.get("android.intent.extra.TEXT").equals("Zoé won https://example.com/guest?level=3+%26+4");

        activity.onPause();
        int steps = card.steps();
        frames(10);
        assert card.steps() == steps && Context.SENSORS.listeners.isEmpty();
        activity.onResume();
        frames(10);
        assert card.steps() > steps;

        // With no pause button, back leaves the app; with one, it pauses.
        activity.back.onBackInvoked();
        assert activity.movedToBack;
        activity.movedToBack = false;
        card.tap(300, 400);
        activity.back.onBackInvoked();
        frames(2);
        card.expect("paused", true);
        assert !activity.movedToBack;
        card.surface.lose();
        activity.onDestroy();
    }

    static void savesOutlastTheProcess() {
        Card card = guest();
        assert !card.says("goodbyes", 0) : card.view.describe();
        card.remove();
    }

    static void twoFingers() {
        Card card = guest();
        card.touch(DOWN, 0, 100, 400);
        assert card.view.parent.mayIntercept;
        card.touch(POINTER_DOWN, 1, 100, 400, 500, 400);
        card.expect("fingers", 2);
        assert !card.view.parent.mayIntercept;
        card.touch(POINTER_UP, 1, 100, 400, 500, 400);
        card.expect("fingers", 1);
        card.touch(CANCEL, 0, 100, 400);
        card.expect("fingers", 0);
        card.expect("taps", 1);
        assert card.view.haptic == android.view.HapticFeedbackConstants.VIRTUAL_KEY;
        card.remove();
    }

    static void typing() {
        Card card = guest();
        card.tap(300, 400);
        card.tap("Name");
        assert Context.INPUT_METHODS.shows;
        EditText field = card.view.child(EditText.class);
        field.type("Zoé 😀");
        field.onAction.onEditorAction(field, 6, null);
        frames(2);
        card.expect("name", "Zoé 😀");
        assert !Context.INPUT_METHODS.shows;
        // Android draws the emoji, which here is a block of this colour.
        int[] rect = card.rect("Name");
        until(() -> IntStream.range(rect[0], rect[0] + rect[2]).anyMatch(x -> card.pixel(x, rect[1] + rect[3] / 2) == 0xff00c0));

        // The caret comes back in UTF-16 units.
        card.tap(rect[0] + rect[2] - 30, rect[1] + rect[3] / 2);
        assert field.getSelectionStart() == "Zoé 😀".length() : field.getSelectionStart();
        card.remove();
        assert !Context.INPUT_METHODS.shows;
    }

    static void rotating() {
        Card card = guest();
        card.expect("width", 320);
        Display.rotation = 1;
        card.view.insets.cutout = new WindowInsets.Cutout(48, 0, 0, 0);
        card.surface.resize(Card.HEIGHT, Card.WIDTH);
        SensorEvent gravity = new SensorEvent();
        gravity.values = new float[] {7.8f, 5.9f, 0};
        Context.SENSORS.listeners.forEach(listener -> listener.onSensorChanged(gravity));
        frames(2);
        card.turns(BLUE);
        card.expect("width", 240);
        card.expect("safe_top", 24);
        card.expect("tilt", 1);
        card.remove();
    }

    static void losingTheSurface() {
        Card card = guest();
        for (int round = 0; round < 3; round++) {
            int steps = card.steps();
            card.surface.lose();
            frames(5);
            assert Device.heldWindows() == 0 && card.steps() == steps;
            card.surface.create(0, Card.WIDTH, Card.HEIGHT);
            card.turns(BLUE);
            frames(2);
            assert card.steps() > steps;
        }
        assert card.heard.equals(List.of("ready"));
        card.remove();
    }

    static void sound() {
        Card card = guest();
        assert Device.openStreams() == 0;
        card.press(Card.N);
        until(() -> Device.takePeak() > 0.05);
        assert Device.isLowLatency();
        // A phone call.
        List.copyOf(Context.AUDIO.holders).forEach(holder -> holder.onAudioFocusChange(-2));
        int steps = card.steps();
        until(() -> Device.openStreams() == 0);
        assert card.steps() == steps;
        card.remove();
    }

    static void gamepad() {
        Card card = guest();
        KeyEvent trigger = new KeyEvent(105, 0, InputDevice.SOURCE_GAMEPAD);
        assert card.view.onKeyDown(105, trigger);
        MotionEvent pushed = new MotionEvent();
        pushed.source = InputDevice.SOURCE_JOYSTICK;
        pushed.axes = Map.of(1, -1f);
        card.view.onGenericMotionEvent(pushed);
        frames(2);
        card.expect("fire", true);
        card.expect("stick", 1);
        Context.INPUT.listeners.forEach(listener -> listener.onInputDeviceRemoved(7));
        frames(2);
        card.expect("fire", false);
        card.expect("stick", 0);
        card.remove();
    }

    static void adsAndExit() {
        CrescentView view = new CrescentView(new Context(), GUEST);
        view.setAds(true, true);
        Card card = new Card(view, 0);
        view.setOnExit(() -> {
            card.heard.add("exit");
            view.destroy();
        });
        card.started().press(Card.R);
        view.endAd(true);
        frames(2);
        card.expect("gems", 1);
        card.press(Card.Q);
        assert card.heard.equals(List.of("ready", "reward gem", "exit")) : card.heard;
        card.remove();
    }

    static void twoViews() {
        Card first = guest();
        CrescentView starter = new CrescentView(new Context(), "com.example.islands");
        starter.setActive(false);
        Card second = new Card(starter, 1);
        int steps = first.steps();
        second.started();
        assert first.steps() > steps + 5 : "the first game stood still while the second loaded";
        until(() -> (second.pixel(Card.WIDTH / 2, 4) & 0xff) > second.pixel(Card.WIDTH / 2, 4) >> 16);
        first.turns(BLUE);

        first.view.setActive(false);
        starter.setActive(true);
        steps = first.steps();
        starter.onKeyDown(0, new KeyEvent(0, Card.W, 0));
        until(() -> second.says("score", 1));
        until(() -> Device.takePeak() > 0.05);
        assert first.steps() == steps;
        first.remove();
        second.remove();
    }

    static void leavingWhileItLoads() {
        for (int count = 0; count < 8; count++) {
            Card card = new Card(new CrescentView(new Context(), GUEST), 0);
            frames(count);
            card.remove();
        }
        guest().remove();
    }

    static void failures() {
        assert refusal(() -> new CrescentView(new Context(), "absent")).contains(GUEST);
        Build.VERSION.SDK_INT = 24;
        assert refusal(() -> new CrescentView(new Context(), GUEST)).contains("Android 8");
        Build.VERSION.SDK_INT = 36;

        Card card = guest();
        card.press(Card.P);
        assert card.heard.getLast().endsWith("asked to") && Device.logcat().matches("(?s).*E/Crescent: panicked at \\S*lib.rs:\\d+.*");
        until(() -> card.view.describe().contains("\"Play\""));
        card.view.setLaunchLink("a://b?color=none");
        card.tap("Play");
        until(() -> card.heard.getLast().contains("invalid digit"));
        card.remove();
    }

    static void noGpu() {
        Card card = new Card(new CrescentView(new Context(), GUEST), 0);
        until(() -> !card.heard.isEmpty());
        frames(5);
        assert card.heard.size() == 1 && !Device.logcat().contains("mesa") : card.heard;
        assert ((TextView) card.view.children.getLast()).text.equals("This device can't show this game.");
        card.remove();
    }

    static void webViewGuards() {
        assert refusal(() -> new CrescentWebView(new Context(), "file:///saves")).contains("give one like https://");
        CrescentWebView card = new CrescentWebView(new Context(), "https://games.example/coins/");
        WebView page = card.child(WebView.class);
        assert !page.client.shouldOverrideUrlLoading(page, "https://games.example/coins/?active=1");
        assert page.client.shouldOverrideUrlLoading(page, "https://other.example/") && page.client.shouldOverrideUrlLoading(page, "intent://a");

        CrescentWebView.Bridge bridge = (CrescentWebView.Bridge) page.bridge;
        bridge.post("", "hello", "");
        frames(1);
        assert page.scripts.isEmpty();
        bridge.post(page.page.split("\"secret\":\"")[1].split("\"")[0], "hello", "");
        frames(1);
        assert page.scripts.size() == 1;

        assert page.client.onRenderProcessGone(page, null) && page.destroyed;
        card.setActive(true);
        WebView fresh = card.child(WebView.class);
        card.destroy();
        until(() -> fresh.destroyed);
    }
}
