package dev.skep.qtests.benchmark;

import static dev.skep.qtests.benchmark.ClickstreamData.WORDS;
import static dev.skep.qtests.benchmark.ClickstreamData.pick;
import static dev.skep.qtests.benchmark.ClickstreamData.skewed;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.StringJoiner;

/** Makes the clicks of many visits that overlap, in the order of time. */
final class Clicks {
  private static final Instant START = Instant.parse("2025-03-03T00:00:00Z");
  private static final long SECONDS = Duration.ofDays(14).toSeconds();
  private static final int MEAN_PAUSE_SECONDS = 120;
  private static final DateTimeFormatter LOGGED =
      DateTimeFormatter.ofPattern("dd/MMM/yyyy:HH:mm:ss", Locale.US).withZone(ZoneOffset.UTC);
  private static final List<String> ACTIONS =
      List.of("view", "scroll", "share", "comment", "bookmark", "subscribe");
  private static final List<String> SOURCES = List.of("newsletter", "social", "push", "partner");
  private static final List<String> SLOTS = List.of("top", "inline", "side", "footer");
  private static final List<String> AGENTS =
      List.of(
          "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 Chrome/#.0 Safari/537.36",
          "Mozilla/5.0 (iPhone; CPU iPhone OS 17_4 like Mac OS X) Version/#.1 Mobile Safari/604.1",
          "Mozilla/5.0 (Linux; Android 14) AppleWebKit/537.36 Chrome/#.0 Mobile Safari/537.36",
          "Mozilla/5.0 (X11; Linux x86_64) Gecko/20100101 Firefox/#.0",
          "Mozilla/5.0 (compatible; IndexBot/#.2; +https://index.example/about)");

  private final Random random = new Random(3);
  private final int count;
  private final int visitors;
  private final int articles;

  /** The visitors who are on the site. */
  private final int[] present;

  Clicks(int count, int visitors, int articles) {
    this.count = count;
    this.visitors = visitors;
    this.articles = articles;
    present = new int[(int) (1 + (long) count * MEAN_PAUSE_SECONDS / SECONDS)];
    for (int i = 0; i < present.length; i++) {
      present[i] = skewed(random, visitors);
    }
  }

  /** Called for each id in turn. */
  String line(int id) {
    int place = random.nextInt(present.length);
    boolean arrives = random.nextInt(4) == 0;
    if (arrives) {
      present[place] = skewed(random, visitors);
    }
    int visitor = present[place];
    Instant time = START.plusSeconds(id * SECONDS / count);
    return String.join(
        "|",
        String.valueOf(id),
        ClickstreamData.visitor(visitor),
        String.valueOf(time.getEpochSecond()),
        LOGGED.format(time),
        "10." + visitor % 251 + "." + visitor / 251 % 256 + "." + random.nextInt(4) * 61,
        page() + query(arrives),
        arrives ? outsideReferrer() : page(),
        AGENTS.get(visitor % AGENTS.size()).replace("#", String.valueOf(100 + visitor % 37)),
        labels(),
        detail(visitor));
  }

  private String page() {
    int article = skewed(random, articles);
    return (random.nextInt(3) == 0 ? "https://m.news.example/" : "https://www.news.example/")
        + ClickstreamData.section(article)
        + "/"
        + ClickstreamData.slug(article);
  }

  private String query(boolean arrives) {
    if (arrives && random.nextBoolean()) {
      return "?source=" + pick(random, SOURCES) + "&campaign=c" + skewed(random, 500);
    }
    return random.nextInt(5) == 0 ? "?page=" + (2 + random.nextInt(4)) : "";
  }

  private String outsideReferrer() {
    return switch (random.nextInt(3)) {
      case 0 -> "-";
      case 1 -> "https://find.example/s?q=" + pick(random, WORDS) + "&n=" + random.nextInt(90);
      default -> "https://blog" + skewed(random, 2000) + ".example.org/" + random.nextInt(9999);
    };
  }

  private String labels() {
    StringJoiner labels = new StringJoiner(",");
    for (int left = random.nextInt(5); left >= 0; left--) {
      labels.add(pick(random, WORDS));
    }
    return labels.toString();
  }

  /** JSON, with members that only some clicks have, and some text that is escaped or not ASCII. */
  private String detail(int visitor) {
    String action = pick(random, ACTIONS);
    StringBuilder json = new StringBuilder("{\"action\":\"").append(action);
    json.append("\",\"screen\":{\"width\":").append(360 + visitor % 9 * 200);
    json.append(",\"dark\":").append(visitor % 3 == 0);
    json.append("},\"load_ms\":").append(40 + skewed(random, 4000));
    json.append(",\"reading\":{\"depth\":").append(random.nextInt(101));
    json.append(",\"seconds\":").append(skewed(random, 600)).append('}');
    if (action.equals("comment")) {
      json.append(",\"text\":\"Très bien, \\\"").append(pick(random, WORDS)).append("\\\"\"");
    }
    StringJoiner ads = new StringJoiner(",", ",\"ads\":[", "]").setEmptyValue("");
    for (int left = random.nextInt(3); left > 0; left--) {
      ads.add("{\"slot\":\"" + pick(random, SLOTS) + "\",\"cents\":" + random.nextInt(80) + "}");
    }
    return json.append(ads).append(",\"variant\":\"v" + visitor % 6 + "\"}").toString();
  }
}
