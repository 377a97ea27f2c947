package dev.skep.exec.function.time;

import static dev.skep.exec.type.PrimitiveType.DATE;
import static dev.skep.exec.type.PrimitiveType.TIMESTAMP;
import static dev.skep.exec.type.PrimitiveType.VOID;

import dev.skep.exec.function.CallSite;
import dev.skep.exec.function.Cost;
import dev.skep.exec.function.declare.Compiled;
import dev.skep.exec.function.declare.FunctionSettings;
import dev.skep.exec.function.declare.Scalar;
import dev.skep.exec.function.declare.Signature;
import dev.skep.exec.function.declare.Typed;
import dev.skep.exec.value.Characters;
import dev.skep.exec.value.Text;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** CAST with a FORMAT. The last argument is a NULL of the target type. */
public final class FormatCasts {
  private FormatCasts() {}

  /** The second argument as a format. */
  public static final class Format extends Compiled<SqlFormat> {
    public Format(CallSite site) {
      super(site, 1, SqlFormat::of);
    }
  }

  @Scalar(
      name = "cast_format",
      doc = "Prints or reads a date or timestamp by a format of SQL:2016.",
      example = "CAST(DATE '2024-02-29' AS string FORMAT 'Dy DD MON YYYY') = Thu 29 FEB 2024",
      cost = Cost.HIGH)
  @Typed("printedType")
  public static Object cast(
      CallSite site,
      Format format,
      LocalDateTime time,
      Text pattern,
      @Nullable Object unusedTarget) {
    return Characters.fit(Text.of(format.of(pattern).print(time)), site.function().resultType());
  }

  @Typed("readType")
  public static @Nullable Object cast(
      CallSite site, Format format, String text, Text pattern, @Nullable Object unusedTarget) {
    try {
      LocalDateTime time =
          new SqlFormatReader(format.of(pattern), text, site.detail(Integer.class)).read();
      return site.function().resultType() == DATE ? time.toLocalDate() : time;
    } catch (DateTimeException e) {
      site.warnings()
          .add(
              "casts that failed became NULL",
              () -> "'" + text + "' in the format '" + pattern + "': " + e.getMessage());
      return null;
    }
  }

  static Signature printedType(Signature call) {
    if (!call.type(2).isCharacter()) {
      throw call.refuse("a time is formatted as a string, char or varchar");
    }
    return call.returns(call.type(2));
  }

  static Signature readType(Signature call) {
    if (call.type(2) != DATE
        && call.type(2) != TIMESTAMP
        && call.arguments().get(0).type() != VOID) {
      throw call.refuse("a format reads text as a date or timestamp");
    }
    return call.with(FunctionSettings.now(call.settings()).atZone(ZoneOffset.UTC).getYear())
        .returns(call.type(2));
  }
}
