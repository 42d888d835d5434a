package dev.crescent;

import android.content.Context;
import android.hardware.input.InputManager;
import android.view.InputDevice;
import android.view.KeyEvent;
import android.view.MotionEvent;
import java.util.HashMap;
import java.util.Map;

/** Gathers each gamepad's keys and axes into the whole state that the engine takes. */
final class Gamepads implements InputManager.InputDeviceListener {
    /** In the order of the W3C standard gamepad. */
    private static final int[] BUTTONS = {
        KeyEvent.KEYCODE_BUTTON_A, KeyEvent.KEYCODE_BUTTON_B, KeyEvent.KEYCODE_BUTTON_X, KeyEvent.KEYCODE_BUTTON_Y,
        KeyEvent.KEYCODE_BUTTON_L1, KeyEvent.KEYCODE_BUTTON_R1, KeyEvent.KEYCODE_BUTTON_L2, KeyEvent.KEYCODE_BUTTON_R2,
        KeyEvent.KEYCODE_BUTTON_SELECT, KeyEvent.KEYCODE_BUTTON_START, KeyEvent.KEYCODE_BUTTON_THUMBL, KeyEvent.KEYCODE_BUTTON_THUMBR,
        KeyEvent.KEYCODE_DPAD_UP, KeyEvent.KEYCODE_DPAD_DOWN, KeyEvent.KEYCODE_DPAD_LEFT, KeyEvent.KEYCODE_DPAD_RIGHT,
    };

    private static final class Pad {
        /** Some pads give their triggers and arrows as keys, and some as axes. */
        int keys, axes;
        float leftX, leftY, rightX, rightY;
    }

    private final Map<Integer, Pad> pads = new HashMap<>();
    private final InputManager devices;
    private final long game;

    Gamepads(Context context, long game) {
        devices = (InputManager) context.getSystemService(Context.INPUT_SERVICE);
        this.game = game;
    }

    void setVisible(boolean visible) {
        devices.unregisterInputDeviceListener(this);
        if (visible) {
            devices.registerInputDeviceListener(this, null);
        } else {
            releaseAll();
        }
    }

    void releaseAll() {
        for (int device : pads.keySet()) {
            send(device, new Pad());
        }
        pads.clear();
    }

    /** False for a key that is not a gamepad's. A keyboard has arrows too. */
    boolean key(KeyEvent event, boolean down) {
        int bit = bit(event.getKeyCode(), true);
        if (bit == 0 || !event.isFromSource(InputDevice.SOURCE_GAMEPAD)) {
            return false;
        }
        Pad pad = pad(event.getDeviceId());
        pad.keys = down ? pad.keys | bit : pad.keys & ~bit;
        send(event.getDeviceId(), pad);
        return true;
    }

    boolean move(MotionEvent event) {
        if (!event.isFromSource(InputDevice.SOURCE_JOYSTICK)) {
            return false;
        }
        float across = event.getAxisValue(MotionEvent.AXIS_HAT_X), down = event.getAxisValue(MotionEvent.AXIS_HAT_Y);
        float leftTrigger = Math.max(event.getAxisValue(MotionEvent.AXIS_LTRIGGER), event.getAxisValue(MotionEvent.AXIS_BRAKE));
        float rightTrigger = Math.max(event.getAxisValue(MotionEvent.AXIS_RTRIGGER), event.getAxisValue(MotionEvent.AXIS_GAS));
        Pad pad = pad(event.getDeviceId());
        pad.axes = bit(KeyEvent.KEYCODE_BUTTON_L2, leftTrigger > 0.5f) | bit(KeyEvent.KEYCODE_BUTTON_R2, rightTrigger > 0.5f)
                | bit(KeyEvent.KEYCODE_DPAD_UP, down < -0.5f) | bit(KeyEvent.KEYCODE_DPAD_DOWN, down > 0.5f)
                | bit(KeyEvent.KEYCODE_DPAD_LEFT, across < -0.5f) | bit(KeyEvent.KEYCODE_DPAD_RIGHT, across > 0.5f);
        pad.leftX = event.getAxisValue(MotionEvent.AXIS_X);
        pad.leftY = -event.getAxisValue(MotionEvent.AXIS_Y);
        pad.rightX = event.getAxisValue(MotionEvent.AXIS_Z);
        pad.rightY = -event.getAxisValue(MotionEvent.AXIS_RZ);
        send(event.getDeviceId(), pad);
        return true;
    }

    @Override
    public void onInputDeviceRemoved(int device) {
        pads.remove(device);
        send(device, new Pad());
    }

    @Override
    public void onInputDeviceAdded(int device) {}

    @Override
    public void onInputDeviceChanged(int device) {}

    private Pad pad(int device) {
        if (!pads.containsKey(device)) {
            pads.put(device, new Pad());
        }
        return pads.get(device);
    }

    private static int bit(int code, boolean held) {
        for (int index = 0; held && index < BUTTONS.length; index++) {
            if (BUTTONS[index] == code) {
                return 1 << index;
            }
        }
        return 0;
    }

    private void send(int device, Pad pad) {
        Native.gamepad(game, device, pad.keys | pad.axes, pad.leftX, pad.leftY, pad.rightX, pad.rightY);
    }
}
