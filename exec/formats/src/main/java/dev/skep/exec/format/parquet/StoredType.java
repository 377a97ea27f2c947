package dev.skep.exec.format.parquet;

import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.PrimitiveType;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.Type;

/** Reads the annotations of a leaf, which may be in the older or the newer form or in both. */
final class StoredType {
  private StoredType() {}

  static DataType of(SchemaElement leaf) {
    ConvertedType converted = leaf.converted_type;
    LogicalType logical = logical(leaf);
    if (logical.isSetDECIMAL()) {
      return new DecimalType(logical.getDECIMAL().precision, logical.getDECIMAL().scale);
    } else if (converted == ConvertedType.DECIMAL) {
      return new DecimalType(leaf.precision, leaf.scale);
    } else if (logical.isSetDATE() || converted == ConvertedType.DATE) {
      return PrimitiveType.DATE;
    } else if (isFloat16(leaf)) {
      return PrimitiveType.FLOAT;
    }
    return switch (leaf.type) {
      case BOOLEAN -> PrimitiveType.BOOLEAN;
      case INT32 -> {
        if (converted == ConvertedType.INT_8) {
          yield PrimitiveType.TINYINT;
        } else if (converted == ConvertedType.INT_16) {
          yield PrimitiveType.SMALLINT;
        }
        yield PrimitiveType.INT;
      }
      case INT64 -> ticksPerSecond(leaf) > 0 ? PrimitiveType.TIMESTAMP : PrimitiveType.BIGINT;
      case INT96 -> PrimitiveType.TIMESTAMP;
      case FLOAT -> PrimitiveType.FLOAT;
      case DOUBLE -> PrimitiveType.DOUBLE;
      case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY ->
          logical.isSetSTRING()
                  || converted == ConvertedType.UTF8
                  || converted == ConvertedType.ENUM
                  || converted == ConvertedType.JSON
              ? PrimitiveType.STRING
              : PrimitiveType.BINARY;
    };
  }

  static boolean isFloat16(SchemaElement leaf) {
    return logical(leaf).isSetFLOAT16()
        && leaf.type == Type.FIXED_LEN_BYTE_ARRAY
        && leaf.type_length == Short.BYTES;
  }

  /** Whether the writer's order is that of the type in which the leaf is read. */
  static boolean sortsAs(SchemaElement leaf, DataType read) {
    if (read != PrimitiveType.BINARY) {
      return true;
    }
    // An annotation that is not understood may bring an order of its own.
    return leaf.isSetLogicalType() ? leaf.logicalType.isSetUUID() : !leaf.isSetConverted_type();
  }

  static boolean isUnsigned(SchemaElement leaf) {
    LogicalType logical = logical(leaf);
    return logical.isSetINTEGER()
        ? !logical.getINTEGER().isSigned
        : leaf.isSetConverted_type() && leaf.converted_type.name().startsWith("UINT");
  }

  /** The resolution of an INT64 timestamp, or 0 for any other leaf. */
  static long ticksPerSecond(SchemaElement leaf) {
    if (logical(leaf).isSetTIMESTAMP()) {
      TimeUnit unit = leaf.logicalType.getTIMESTAMP().unit;
      return unit.isSetMILLIS() ? 1_000 : unit.isSetMICROS() ? 1_000_000 : 1_000_000_000;
    } else if (leaf.converted_type == ConvertedType.TIMESTAMP_MILLIS) {
      return 1_000;
    }
    return leaf.converted_type == ConvertedType.TIMESTAMP_MICROS ? 1_000_000 : 0;
  }

  /** Whether an INT64 timestamp is an instant and not a local time. */
  static boolean isInstant(SchemaElement leaf) {
    return !logical(leaf).isSetTIMESTAMP() || leaf.logicalType.getTIMESTAMP().isAdjustedToUTC;
  }

  private static LogicalType logical(SchemaElement leaf) {
    return leaf.isSetLogicalType() ? leaf.logicalType : new LogicalType();
  }
}
