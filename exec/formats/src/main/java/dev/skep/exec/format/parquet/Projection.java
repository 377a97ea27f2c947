package dev.skep.exec.format.parquet;

import dev.skep.exec.format.FieldIds;
import dev.skep.exec.format.ReadRequest;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.DataType;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A request's columns, matched to the fields of one file. */
final class Projection {
  private final ReadRequest request;
  private final Footer footer;
  private final TaskContext context;
  private final boolean byPosition;
  private final List<@Nullable SchemaNode> nodes;

  Projection(ReadRequest request, Footer footer, Settings settings, TaskContext context) {
    this.request = request;
    this.footer = footer;
    this.context = context;
    this.byPosition = !isNumbered() && settings.get(ParquetSettings.BY_POSITION);
    this.nodes = footer.schema().match(request.schema(), byPosition);
    if (!isNumbered() && !request.columns().isEmpty() && nodes.stream().allMatch(Objects::isNull)) {
      context
          .warnings()
          .add(
              "Parquet files that have none of their table's columns gave NULLs",
              () ->
                  "a file has "
                      + footer.schema().children().stream().map(SchemaNode::name).toList());
    }
  }

  DataType type(int column) {
    return request.schema().get(request.columns().get(column)).type();
  }

  /** Null if the file lacks the column. */
  @Nullable SchemaNode node(int column) {
    return nodes.get(request.columns().get(column));
  }

  /** Null unless the file has the column, with one primitive value to a row. */
  @Nullable Leaf flatLeaf(int column) {
    SchemaNode node = node(column);
    return node == null || !node.isLeaf() || node.isRepeated() ? null : leaf(node, type(column));
  }

  Leaf leaf(SchemaNode node, DataType declared) {
    return new Leaf(node, declared, footer.timeRules(), context);
  }

  Footer footer() {
    return footer;
  }

  boolean isNumbered() {
    return request.mapping() instanceof FieldIds;
  }

  boolean byPosition() {
    return byPosition;
  }

  boolean hasNestedColumn() {
    for (int column = 0; column < request.columns().size(); column++) {
      if (type(column).isNested()) {
        return true;
      }
    }
    return false;
  }
}
