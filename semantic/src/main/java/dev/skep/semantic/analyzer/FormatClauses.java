package dev.skep.semantic.analyzer;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.Position;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.scan.AllowedFormats;
import dev.skep.exec.scan.Formats;
import dev.skep.exec.setting.Settings;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads ROW FORMAT, STORED AS and property lists. */
public final class FormatClauses {
  private FormatClauses() {}

  /** The format that these clauses describe; delimited text as far as they are silent. */
  public static StorageFormat parse(List<AstNode> clauses, Settings settings) {
    return over(named("textfile", null, settings), clauses, settings);
  }

  /** A format changed by those of the clauses that are about formats. */
  public static StorageFormat over(StorageFormat base, List<AstNode> clauses, Settings settings) {
    StorageFormat files = base;
    String serde = null;
    Map<String, String> properties = new TreeMap<>(Map.of("serialization.format", "1"));
    properties.putAll(base.properties());
    for (AstNode clause : clauses) {
      switch (clause.kind()) {
        case TOK_FILEFORMAT_GENERIC ->
            files = named(clause.child(0).text(), clause.position(), settings);
        case TOK_TABLEFILEFORMAT -> {
          files =
              new StorageFormat(
                  clause.size() > 2
                      ? clause.child(2).stringValue()
                      : named("textfile", null, settings).serde(),
                  clause.child(0).stringValue(),
                  clause.child(1).stringValue(),
                  Map.of());
          new AllowedFormats(settings).checkClasses(files);
        }
        case TOK_TABLESERIALIZER -> {
          serde = clause.child(0).child(0).stringValue().strip();
          properties.putAll(propertiesIn(clause.child(0), settings));
        }
        case TOK_TABLEROWFORMAT ->
            clause.child(0).children().forEach(delimiter -> addDelimiter(delimiter, properties));
        default -> {}
      }
    }
    StorageFormat format =
        new StorageFormat(
            Objects.requireNonNullElse(serde, files.serde()),
            files.inputFormat(),
            files.outputFormat(),
            properties);
    if (serde != null) {
      new AllowedFormats(settings).checkSerDe(format);
    }
    return format;
  }

  /** The format that STORED AS means by a name. */
  public static StorageFormat named(String name, @Nullable Position position, Settings settings) {
    return Formats.storedAs(name)
        .orElseThrow(() -> ErrorCode.UNSUPPORTED.at(position, "the file format " + name));
  }

  /** The keys and values of the property lists among a node's children. */
  public static Map<String, String> propertiesIn(AstNode owner, Settings settings) {
    Map<String, String> properties = new TreeMap<>();
    for (AstNode list : owner.children()) {
      if (list.is(AstKind.TOK_TABLEPROPERTIES) || list.is(AstKind.TOK_DATABASEPROPERTIES)) {
        for (AstNode property : list.child(0).children()) {
          AstNode value = property.child(1);
          properties.put(
              property.child(0).stringValue(),
              value.is(AstKind.TOK_NULL) ? "" : value.stringValue());
        }
      }
    }
    new AllowedFormats(settings).checkProperties(properties);
    return properties;
  }

  private static void addDelimiter(AstNode clause, Map<String, String> properties) {
    String value = clause.child(0).stringValue();
    switch (clause.kind()) {
      case TOK_TABLEROWFORMATFIELD -> {
        properties.put("field.delim", value);
        properties.put("serialization.format", value);
        if (clause.size() > 1) {
          properties.put("escape.delim", clause.child(1).stringValue());
        }
      }
      case TOK_TABLEROWFORMATCOLLITEMS -> properties.put("collection.delim", value);
      case TOK_TABLEROWFORMATMAPKEYS -> properties.put("mapkey.delim", value);
      case TOK_TABLEROWFORMATLINES -> {
        if (!value.equals("\n") && !value.equals("10")) {
          throw ErrorCode.UNSUPPORTED.at(clause.position(), "a line terminator other than '\\n'");
        }
        properties.put("line.delim", value);
      }
      default -> properties.put("serialization.null.format", value);
    }
  }
}
