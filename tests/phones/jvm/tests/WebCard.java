package dev.crescent;

import static java.nio.charset.StandardCharsets.UTF_8;

import android.content.Context;
import android.os.Looper;
import android.webkit.WebView;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Scanner;
import java.util.concurrent.Executors;

/**
 * One CrescentWebView, whose page a real browser shows. It takes the app's folder and the game's address, prints the
 * page's address and then what the view reports, and reads the host's calls from its input.
 */
public final class WebCard {
    /** What a web view would add to the page: the bridge, and a way to run scripts. */
    private static final String WIRING = """
        <script>
        let sent = Promise.resolve();
        window.%s = { post(...parts) { sent = sent.then(() => fetch('/post', { method: 'POST', body: parts.join('\\n') })); } };
        (async () => { for (;;) (0, eval)(await (await fetch('/script', { method: 'POST' })).text()); })();
        </script>""";

    public static void main(String[] arguments) throws Exception {
        Context.files = new File(arguments[0]);
        CrescentWebView card = new CrescentWebView(new Context(), arguments[1]);
        card.setListener(new CrescentView.Listener() {
            @Override public void onReady() { System.out.println("ready"); }
            @Override public void onError(String message) { System.out.println("error " + message); }
        });
        WebView page = card.child(WebView.class);
        System.out.println("http://localhost:" + serve(page) + "/");
        Thread.startVirtualThread(() -> {
            for (Scanner input = new Scanner(System.in, UTF_8); input.hasNextLine(); ) {
                String[] call = input.nextLine().split(" ", 2);
                Looper.TASKS.add(() -> carryOut(card, call));
            }
            System.exit(1);
        });
        while (!page.destroyed) Looper.TASKS.take().run();
        System.out.println("taken down");
        System.exit(0);
    }

    private static void carryOut(CrescentCard card, String[] call) {
        switch (call[0]) {
            case "active" -> card.setActive(Boolean.parseBoolean(call[1]));
            case "launch" -> card.setLaunchLink(call[1]);
            case "share" -> card.setShareLink(call[1]);
            case "exit" -> card.setOnExit(() -> System.out.println("exit"));
            case "destroy" -> card.destroy();
            default -> throw new IllegalArgumentException(call[0]);
        }
    }

    private static int serve(WebView page) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setExecutor(Executors.newCachedThreadPool());
        server.createContext("/", exchange -> answer(exchange, page.page + WIRING.formatted(page.bridgeName)));
        server.createContext("/post", exchange -> {
            String[] parts = new String(exchange.getRequestBody().readAllBytes(), UTF_8).split("\n", 3);
            ((CrescentWebView.Bridge) page.bridge).post(parts[0], parts[1], parts[2]);
            answer(exchange, "");
        });
        server.createContext("/script", exchange -> {
            try {
                answer(exchange, page.scripts.take());
            } catch (InterruptedException error) {
                exchange.close();
            }
        });
        server.start();
        return server.getAddress().getPort();
    }

    private static void answer(HttpExchange exchange, String text) throws IOException {
        exchange.getResponseHeaders().set("content-type", "text/html; charset=utf-8");
        exchange.sendResponseHeaders(200, 0);
        exchange.getResponseBody().write(text.getBytes(UTF_8));
        exchange.close();
    }
}
