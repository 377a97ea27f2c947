package dev.skep.semantic.ddl.clause;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.PartitionTransform;
import dev.skep.semantic.catalog.PartitionTransform.Kind;
import dev.skep.semantic.catalog.TableColumn;
import java.util.ArrayList;
import java.util.List;

/** Reads the list after PARTITIONED BY SPEC or SET PARTITION SPEC. */
public final class PartitionTransforms {
  private PartitionTransforms() {}

  public static List<PartitionTransform> parse(AstNode list, List<TableColumn> columns) {
    List<PartitionTransform> transforms = new ArrayList<>();
    for (AstNode item : list.children()) {
      TableColumn column = columns.get(DdlClauses.indexOf(item.last(), columns));
      Kind kind = Kind.valueOf(item.kind().name().substring("TOK_".length()));
      PartitionTransform transform =
          new PartitionTransform(
              column.name(), kind, item.size() > 1 ? parameter(item.child(0)) : 0);
      if (!accepts(kind, column.type())) {
        throw ErrorCode.TYPE_MISMATCH.at(
            item.position(),
            "%s cannot partition by the column %s".formatted(transform.function(), column.field()));
      } else if (transforms.contains(transform)) {
        throw ErrorCode.INVALID_STATEMENT.at(item.position(), "this transform is given twice");
      }
      transforms.add(transform);
    }
    return transforms;
  }

  private static int parameter(AstNode number) {
    if (!number.text().matches("0*[1-9][0-9]{0,8}")) {
      throw ErrorCode.INVALID_STATEMENT.at(
          number.position(), "a transform needs a whole number from 1 to 999999999");
    }
    return Integer.parseInt(number.text());
  }

  private static boolean accepts(Kind kind, DataType type) {
    boolean instant = type == PrimitiveType.TIMESTAMP || type == PrimitiveType.TIMESTAMP_LOCAL_ZONE;
    boolean divisible =
        type.isIntegral()
            || type instanceof DecimalType
            || type.isCharacter()
            || type == PrimitiveType.BINARY;
    return switch (kind) {
      case IDENTITY -> !type.isNested();
      case YEAR, MONTH, DAY -> instant || type == PrimitiveType.DATE;
      case HOUR -> instant;
      case BUCKET -> divisible || instant || type == PrimitiveType.DATE;
      case TRUNCATE -> divisible;
    };
  }
}
