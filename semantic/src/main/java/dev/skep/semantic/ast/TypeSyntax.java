package dev.skep.semantic.ast;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.CharType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.FieldSpelling;
import dev.skep.exec.type.MapType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.type.StructType;
import dev.skep.exec.type.UnionType;
import dev.skep.exec.type.VarcharType;
import java.util.List;

/** Reads the tree of a type. */
public final class TypeSyntax {
  private static final int DEFAULT_DECIMAL_PRECISION = 10;

  private TypeSyntax() {}

  public static DataType toType(AstNode node) {
    return FieldSpelling.inLowerCase(asWritten(node));
  }

  /** The type with the fields of its structs in the letter case of the text. */
  public static DataType asWritten(AstNode node) {
    try {
      return read(node);
    } catch (SkepException e) {
      throw e.orAt(node.position());
    }
  }

  private static DataType read(AstNode node) {
    return switch (node.kind()) {
      case TOK_VOID -> PrimitiveType.VOID;
      case TOK_BOOLEAN -> PrimitiveType.BOOLEAN;
      case TOK_TINYINT -> PrimitiveType.TINYINT;
      case TOK_SMALLINT -> PrimitiveType.SMALLINT;
      case TOK_INT -> PrimitiveType.INT;
      case TOK_BIGINT -> PrimitiveType.BIGINT;
      case TOK_FLOAT -> PrimitiveType.FLOAT;
      case TOK_DOUBLE -> PrimitiveType.DOUBLE;
      case TOK_STRING -> PrimitiveType.STRING;
      case TOK_BINARY -> PrimitiveType.BINARY;
      case TOK_DATE -> PrimitiveType.DATE;
      case TOK_TIMESTAMP -> PrimitiveType.TIMESTAMP;
      case TOK_TIMESTAMPLOCALTZ -> PrimitiveType.TIMESTAMP_LOCAL_ZONE;
      case TOK_INTERVAL_YEAR_MONTH -> PrimitiveType.INTERVAL_YEAR_MONTH;
      case TOK_INTERVAL_DAY_TIME -> PrimitiveType.INTERVAL_DAY_TIME;
      case TOK_CHAR -> new CharType(size(node.child(0)));
      case TOK_VARCHAR -> new VarcharType(size(node.child(0)));
      case TOK_DECIMAL ->
          new DecimalType(
              node.size() > 0 ? size(node.child(0)) : DEFAULT_DECIMAL_PRECISION,
              node.size() > 1 ? size(node.child(1)) : 0);
      case TOK_LIST -> new ArrayType(asWritten(node.child(0)));
      case TOK_MAP -> new MapType(asWritten(node.child(0)), asWritten(node.child(1)));
      case TOK_STRUCT ->
          new StructType(
              node.child(0).all(AstKind.TOK_TABCOL).stream()
                  .map(field -> new Field(field.child(0).text(), asWritten(field.child(1))))
                  .toList());
      case TOK_UNIONTYPE ->
          new UnionType(node.child(0).children().stream().map(TypeSyntax::asWritten).toList());
      default -> throw ErrorCode.INVALID_TYPE.raise(node.source());
    };
  }

  /** The names and types of a TOK_TABCOLLIST. */
  public static List<Field> fields(AstNode list) {
    return list.all(AstKind.TOK_TABCOL).stream()
        .map(column -> new Field(column.child(0).name(), toType(column.child(1))))
        .toList();
  }

  private static int size(AstNode number) {
    try {
      return Integer.parseInt(number.text());
    } catch (NumberFormatException e) {
      throw ErrorCode.INVALID_TYPE.at(number.position(), number.text() + " is no size").causedBy(e);
    }
  }
}
