package dev.skep.semantic.query;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.permission.Permission;
import dev.skep.exec.permission.Permissions;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.semantic.analyzer.FormatClauses;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.ast.TypeSyntax;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.plan.Assignment;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Project;
import dev.skep.semantic.plan.Transform;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Binds TRANSFORM, MAP and REDUCE. */
final class TransformBinder {
  private static final Set<String> LINE_CLASSES =
      Set.of(
          "org.apache.hadoop.hive.ql.exec.TextRecordReader",
          "org.apache.hadoop.hive.ql.exec.TextRecordWriter");

  private TransformBinder() {}

  /**
   * The children of TOK_TRANSFORM: arguments, their format, writer, command, output format, reader,
   * columns.
   */
  static Operator bind(AstNode node, Operator input, ExpressionBinder binder) {
    Settings settings = binder.environment().settings();
    Permissions.of(settings).require(Permission.TRANSFORM, "run a script with TRANSFORM");
    requireLines(node.child(2));
    requireLines(node.child(5));
    List<Assignment> arguments =
        binder.bindAll(node.child(0).children()).stream()
            .map(value -> Assignment.fresh("_argument", value))
            .toList();
    Project projected = new Project(arguments, input);
    // Without AS, the script's lines are a key and all the rest.
    boolean keyAndValue = node.size() < 7;
    List<Field> fields = keyAndValue ? strings(List.of("key", "value")) : fields(node.last());
    return new Transform(
        node.child(3).stringValue(),
        projected.output(),
        format(node.child(1), Map.of("serialization.use.json.object", "true"), settings),
        fields.stream().map(field -> Column.fresh(field.name(), field.type())).toList(),
        format(
            node.child(4),
            Map.of("serialization.last.column.takes.rest", String.valueOf(keyAndValue)),
            settings),
        projected);
  }

  private static List<Field> fields(AstNode columns) {
    return columns.is(AstKind.TOK_ALIASLIST)
        ? strings(columns.names())
        : TypeSyntax.fields(columns);
  }

  private static List<Field> strings(List<String> names) {
    return names.stream().map(name -> new Field(name, PrimitiveType.STRING)).toList();
  }

  /** The format of a TOK_SERDE; if it is empty, text with tabs and these properties. */
  private static StorageFormat format(
      AstNode serde, Map<String, String> whenEmpty, Settings settings) {
    if (serde.size() > 0) {
      AstKind kind =
          serde.has(AstKind.TOK_SERDENAME)
              ? AstKind.TOK_TABLESERIALIZER
              : AstKind.TOK_TABLEROWFORMAT;
      return FormatClauses.parse(
          List.of(AstNode.of(kind, serde.position(), serde.child(0))), settings);
    }
    StorageFormat text = FormatClauses.parse(List.of(), settings);
    Map<String, String> properties = new HashMap<>(whenEmpty);
    properties.put("field.delim", "\t");
    return new StorageFormat(text.serde(), text.inputFormat(), text.outputFormat(), properties);
  }

  private static void requireLines(AstNode clause) {
    if (clause.size() > 0 && !LINE_CLASSES.contains(clause.child(0).stringValue())) {
      throw ErrorCode.UNSUPPORTED.at(
          clause.position(), "the record class " + clause.child(0).stringValue());
    }
  }
}
