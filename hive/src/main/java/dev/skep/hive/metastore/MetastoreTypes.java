package dev.skep.hive.metastore;

import dev.skep.exec.type.DataType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.semantic.parser.Parser;
import java.util.regex.Pattern;

/** Reads a type as the Metastore spells it, where a struct's fields are never quoted. */
final class MetastoreTypes {
  private static final Pattern FIELD = Pattern.compile("(?<=[<,])\\s*([^<>,:`]+?)\\s*:");
  private static final Pattern ZONE = Pattern.compile("(?<=local time zone)\\('[^']*'\\)");

  private MetastoreTypes() {}

  static DataType parse(String name) {
    return name.equals(PrimitiveType.VOID.toString())
        ? PrimitiveType.VOID
        : Parser.parseDeclaredType(
            FIELD.matcher(ZONE.matcher(name).replaceAll("")).replaceAll("`$1`:"));
  }
}
