package dev.specsweep.sweep.report.html;

import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.record.host.Caller;
import dev.specsweep.sweep.Needs;
import dev.specsweep.sweep.Workspace;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;

/** Chromium, driven by clicks and keys. One browser serves all tests of a class. */
final class Browser implements BeforeAllCallback, AfterAllCallback {
  private ChromeDriver driver;

  private static File program(String name) {
    Caller caller = Caller.current();
    return caller.find(name, caller.searchPath()).orElseThrow().toFile();
  }

  @Override
  public void beforeAll(ExtensionContext context) {
    Needs.programs("chromium", "chromedriver");
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(program("chromium"))
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--disable-dev-shm-usage");
    if ("root".equals(System.getProperty("user.name"))) {
      options.addArguments("--no-sandbox");
    }
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder()
                .usingDriverExecutable(program("chromedriver"))
                .build(),
            options);
  }

  @Override
  public void afterAll(ExtensionContext context) {
    if (driver != null) {
      driver.quit();
    }
  }

  /** Opens a page in a window of some width, with an empty page before it. */
  void open(Path page, String place, int width) {
    driver.get("about:blank");
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 800, "deviceScaleFactor", 1, "mobile", false));
    driver.get(page.toUri() + place);
    assertThat(texts("h1")).as("the heading, which the script draws").hasSize(1);
  }

  void back() {
    driver.navigate().back();
  }

  void reload() {
    driver.navigate().refresh();
  }

  /** The part of the address from its "#" on. */
  String place() {
    return (String) run("return location.hash");
  }

  Object run(String script, Object... arguments) {
    return driver.executeScript(script, arguments);
  }

  /** The text of each element that a selector finds, as a reader sees it. */
  List<String> texts(String selector) {
    return ((List<?>)
            run(
                "return [...document.querySelectorAll(arguments[0])].filter((e) => e.checkVisibility()).map((e) => e.innerText.replace(/\\s+/g, ' ').trim())",
                selector))
        .stream().map(String::valueOf).toList();
  }

  /** Waits for the elements of a selector to have these texts. */
  void shows(String selector, String... texts) {
    long deadline = System.nanoTime() + Duration.ofSeconds(60).toNanos();
    while (!texts(selector).equals(List.of(texts)) && deadline - System.nanoTime() > 0) {
      LockSupport.parkNanos(20_000_000);
    }
    assertThat(texts(selector)).as(selector).containsExactly(texts);
  }

  /** Waits for the first element of a selector that holds a text. */
  WebElement find(String selector, String text) {
    Supplier<Object> found =
        () ->
            run(
                "return [...document.querySelectorAll(arguments[0])].find((e) => e.textContent.includes(arguments[1]))",
                selector,
                text);
    Workspace.await(selector + " with " + text, () -> found.get() != null);
    return (WebElement) found.get();
  }

  void click(String selector, String text) {
    find(selector, text).click();
  }

  /** Presses keys, wherever the focus is. */
  void press(CharSequence... keys) {
    new Actions(driver).sendKeys(keys).perform();
  }

  /** Enters a whole text at once, wherever the focus is. */
  void paste(String text) {
    driver.executeCdpCommand("Input.insertText", Map.of("text", text));
  }

  WebElement focused() {
    return driver.switchTo().activeElement();
  }

  boolean scrollsSideways() {
    return (Boolean)
        run("return document.documentElement.scrollWidth > document.documentElement.clientWidth");
  }
}
