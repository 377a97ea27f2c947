package dev.skep.compiler.stage;

import dev.skep.semantic.expression.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The side of a join that tasks read whole, to make a hash table or filters of its keys. Its
 * vertices run once in each process that needs them.
 *
 * @param id its identity, which like a {@link StageId} outlasts planning again
 * @param columns the keys first
 */
public record BuildSide(String id, List<Column> columns, List<Vertex> producers) {
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof BuildSide side && id.equals(side.id);
  }

  @Override
  public int hashCode() {
    return id.hashCode();
  }
}
