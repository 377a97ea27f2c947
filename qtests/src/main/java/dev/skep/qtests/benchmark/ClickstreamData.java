package dev.skep.qtests.benchmark;

import java.time.LocalDate;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Two weeks of an imaginary news site: its visitors, its articles, and their {@link Clicks}. The
 * rows depend on the scale alone.
 */
final class ClickstreamData {
  static final List<String> SECTIONS =
      List.of("world", "sport", "business", "science", "culture", "travel", "food", "weather");
  static final List<String> WORDS =
      List.of(
          ("river election harbour market winter final museum bridge vaccine festival drought"
                  + " railway budget comet orchestra glacier harvest strike island library transfer"
                  + " volcano recipe satellite marathon tariff forest premiere storm vineyard")
              .split(" "));

  private static final int CLICKS = 2_000_000;
  private static final int VISITORS = 300_000;
  private static final int ARTICLES = 40_000;
  private static final List<String> COUNTRIES =
      List.of("US", "GB", "DE", "IN", "FR", "BR", "JP", "CA", "ES", "AU", "SE", "KE");
  private static final List<String> TIERS = List.of("free", "trial", "monthly", "yearly");
  private static final List<String> MAIL =
      List.of("post.example", "Inbox.example", "mail.example.org", "UNI.example.net");

  private ClickstreamData() {}

  static List<SuiteTable> tables() {
    return List.of(
        table(
            "clicks",
            "click_id bigint, visitor string, epoch_seconds bigint, logged string, address string,"
                + " url string, referrer string, agent string, labels string, detail string",
            ClickstreamData::clicks),
        table(
            "visitors",
            "visitor string, email string, country string, tier string, joined string",
            ClickstreamData::visitors),
        table(
            "articles",
            "slug string, section string, author string, word_count int",
            ClickstreamData::articles));
  }

  /** Looks random, and differs for each number. */
  static String visitor(int number) {
    return HexFormat.of().toHexDigits((number + 1) * 0x9e3779b97f4a7c15L)
        + "-"
        + HexFormat.of().toHexDigits(number * 0x85ebca6b);
  }

  static String slug(int article) {
    int words = WORDS.size();
    return WORDS.get(article % words) + "-" + WORDS.get(article / words % words) + "-" + article;
  }

  static String section(int article) {
    return SECTIONS.get(article % SECTIONS.size());
  }

  /** A number below {@code bound}, more often a small one. */
  static int skewed(Random random, int bound) {
    double uniform = random.nextDouble();
    return (int) (uniform * uniform * bound);
  }

  static String pick(Random random, List<String> choices) {
    return choices.get(skewed(random, choices.size()));
  }

  private static Stream<String> clicks(double scale) {
    int count = scaled(CLICKS, scale);
    Clicks clicks = new Clicks(count, scaled(VISITORS, scale), scaled(ARTICLES, scale));
    return IntStream.range(0, count).mapToObj(clicks::line);
  }

  /** One visitor in five has no account, and so no row. */
  private static Stream<String> visitors(double scale) {
    Random random = new Random(1);
    return IntStream.range(0, scaled(VISITORS, scale))
        .filter(number -> number % 5 != 4)
        .mapToObj(
            number ->
                String.join(
                    "|",
                    visitor(number),
                    pick(random, WORDS).toUpperCase(Locale.ROOT)
                        + number
                        + "@"
                        + pick(random, MAIL),
                    pick(random, COUNTRIES),
                    pick(random, TIERS),
                    LocalDate.of(2021, 1, 1).plusDays(random.nextInt(1500)).toString()));
  }

  private static Stream<String> articles(double scale) {
    Random random = new Random(2);
    return IntStream.range(0, scaled(ARTICLES, scale))
        .mapToObj(
            article ->
                String.join(
                    "|",
                    slug(article),
                    section(article),
                    "desk-" + skewed(random, 400),
                    String.valueOf(200 + random.nextInt(3000))));
  }

  private static int scaled(int count, double scale) {
    return Math.toIntExact(Math.max(1, Math.round(count * scale)));
  }

  private static SuiteTable table(
      String name, String declaration, DoubleFunction<Stream<String>> lines) {
    Map<String, String> columns = new LinkedHashMap<>();
    for (String column : declaration.split(", ")) {
      columns.put(column.split(" ")[0], column.split(" ")[1]);
    }
    return new SuiteTable(name, columns, lines);
  }
}
