package dev.skep.exec.format.parquet;

import dev.skep.exec.format.FieldIds;
import dev.skep.exec.format.NumberedField;
import dev.skep.exec.format.columnar.BadFileException;
import dev.skep.exec.format.time.TimeRules;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.type.StructType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.MilliSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * Gives a file's fields the names that their ids have today, so that reading goes on by name.
 *
 * @param numbered whether the file has ids. If not, it keeps its writer's way of counting time.
 */
record NumberedFooter(FieldIds ids, boolean numbered) {
  static Footer of(Footer footer, FieldIds ids, List<NumberedField> wanted) throws IOException {
    boolean numbered = false;
    for (SchemaNode column : footer.schema().children()) {
      numbered |= column.element().isSetField_id();
    }
    if (!numbered) {
      ids.checkReadableWithoutIds();
    }
    new NumberedFooter(ids, numbered).renameFields(footer.schema(), wanted);
    return new Footer(
        footer.schema(),
        footer.rowGroups(),
        footer.columnOrders(),
        footer.createdBy(),
        numbered ? TimeRules.unshifted() : footer.timeRules());
  }

  private void renameFields(SchemaNode struct, List<NumberedField> wanted) {
    List<String> names = new ArrayList<>();
    List<Integer> stored = new ArrayList<>();
    for (SchemaNode child : struct.children()) {
      names.add(child.name());
      stored.add(child.element().isSetField_id() ? child.element().field_id : -1);
    }
    List<@Nullable NumberedField> matches = ids.match(wanted, names, numbered ? stored : null);
    for (int i = 0; i < matches.size(); i++) {
      SchemaNode child = struct.children().get(i);
      NumberedField field = matches.get(i);
      if (field != null) {
        descend(child, field, child.isRepeated());
      }
      child.element().name = field == null ? FieldIds.UNWANTED : field.name();
    }
  }

  /**
   * @param asList whether the node is a repeated field that stands for a whole list
   */
  private void descend(SchemaNode node, NumberedField field, boolean asList) {
    List<NumberedField> parts = field.children();
    if (asList && parts.size() == 1) {
      descend(node, parts.get(0), false);
    } else if (node.isLeaf()) {
      fitLeaf(node.element(), field);
    } else if (field.type() instanceof StructType) {
      renameFields(node, parts);
    } else if (parts.size() == 2 && node.children().size() == 1) {
      List<SchemaNode> entry = node.children().get(0).children();
      for (int i = 0; i < Math.min(2, entry.size()); i++) {
        descend(entry.get(i), parts.get(i), entry.get(i).isRepeated());
      }
    } else if (parts.size() == 1 && node.children().size() == 1) {
      SchemaNode repeated = node.children().get(0);
      SchemaNode element = node.listElement();
      // An older layout is known by names, and the list's own is about to change.
      repeated.element().name = element == repeated ? "array" : "list";
      descend(element, parts.get(0), element != repeated && element.isRepeated());
    }
  }

  /** The table says whether a count of time is an instant, and no zone shifts it. */
  private void fitLeaf(SchemaElement leaf, NumberedField field) {
    boolean instant = field.type() == PrimitiveType.TIMESTAMP_LOCAL_ZONE;
    if (field.annotation() == NumberedField.Annotation.TIME
        && (leaf.type != Type.INT64
            || (leaf.isSetLogicalType()
                && leaf.logicalType.isSetTIME()
                && !leaf.logicalType.getTIME().unit.isSetMICROS()))) {
      throw new BadFileException("a time of day that is not in microseconds is not supported");
    } else if (numbered
        && (instant || field.type() == PrimitiveType.TIMESTAMP)
        && StoredType.ticksPerSecond(leaf) > 0) {
      TimeUnit unit =
          leaf.isSetLogicalType() && leaf.logicalType.isSetTIMESTAMP()
              ? leaf.logicalType.getTIMESTAMP().unit
              : leaf.converted_type == ConvertedType.TIMESTAMP_MILLIS
                  ? TimeUnit.MILLIS(new MilliSeconds())
                  : TimeUnit.MICROS(new MicroSeconds());
      leaf.logicalType = LogicalType.TIMESTAMP(new TimestampType(instant, unit));
    }
  }
}
