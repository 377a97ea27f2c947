package dev.skep.exec.function.cast;

import dev.skep.exec.function.NullResult;
import dev.skep.exec.value.Characters;
import dev.skep.exec.value.NumberText;
import dev.skep.exec.value.Text;
import dev.skep.exec.value.TimeText;
import dev.skep.exec.value.ValueText;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Casts to and from string, char and varchar. */
public final class TextCasts {
  private TextCasts() {}

  public static Text fit(CastSite cast, Text text) {
    return Characters.fit(text, cast.to);
  }

  public static Text print(CastSite cast, Object value) {
    String text = ValueText.print(value, cast.from, cast.zone());
    return fit(cast, Text.of(value instanceof Boolean ? text.toUpperCase(Locale.ROOT) : text));
  }

  public static Text padded(CastSite cast, Text text) {
    return Text.of(ValueText.print(text, cast.from, cast.zone()));
  }

  public static Text printDate(CastSite cast, int days) {
    return fit(cast, Text.of(TimeText.print(LocalDate.ofEpochDay(days))));
  }

  public static long toIntegral(CastSite cast, NullResult result, Text text) {
    Long value = cast.checked(NumberText.parseLong(text, -cast.max - 1, cast.max), text);
    return value == null ? result.none() : value;
  }

  public static double toDouble(CastSite cast, NullResult result, Text text) {
    Double value = cast.checked(NumberText.parseDouble(text), text);
    return value == null ? result.none() : value;
  }

  public static long toDate(CastSite cast, NullResult result, Text text) {
    LocalDate date = cast.checked(TimeText.parseDate(text), text);
    return date == null ? result.none() : date.toEpochDay();
  }

  public static @Nullable Object toTimestamp(CastSite cast, Text text) {
    LocalDateTime timestamp = TimeText.parseTimestamp(text);
    if (timestamp != null) {
      return timestamp;
    }
    Object midnight = parse(cast, text);
    if (midnight != null) {
      cast.warn("times of day that did not parse became midnight", text);
    }
    return midnight;
  }

  public static @Nullable Object parse(CastSite cast, Text text) {
    return cast.checked(ValueText.parse(text, cast.to, cast.zone()), text);
  }
}
