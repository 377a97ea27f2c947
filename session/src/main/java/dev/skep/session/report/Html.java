package dev.skep.session.report;

import java.util.Collection;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Markup. Text becomes markup only through this class, which escapes it. */
record Html(String markup) {
  static final Html NONE = new Html("");

  /** Fills in a template's {@code %s}; each argument that is not already markup is escaped. */
  static Html of(String template, Object... arguments) {
    return new Html(
        String.format(
            Locale.ROOT,
            template,
            Stream.of(arguments)
                .map(each -> each instanceof Html html ? html.markup : escape(each.toString()))
                .toArray()));
  }

  static <T> Html each(Collection<T> items, Function<T, Html> render) {
    return new Html(items.stream().map(render).map(Html::markup).collect(Collectors.joining()));
  }

  /** Nothing, if there is nothing to put under the heading. */
  static Html section(String heading, Html body) {
    return body.markup.isEmpty() ? NONE : of("<section><h2>%s</h2>\n%s</section>\n", heading, body);
  }

  /** Such as "1 table" or "1,200 tables". */
  static String count(long number, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
  }

  private static String escape(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;");
  }
}
