package dev.skep.semantic.tree;

import dev.skep.exec.error.Interruption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** An immutable tree. A rewrite that changes nothing in a subtree returns the same instance. */
public interface TreeNode<T extends TreeNode<T>> {
  List<T> children();

  /** This node with other children, as many as it has. */
  T withChildren(List<T> children);

  @SuppressWarnings("unchecked") // T is the implementing type.
  private T self() {
    return (T) this;
  }

  default T mapChildren(UnaryOperator<T> rewrite) {
    Interruption.check();
    List<T> children = children();
    List<T> rewritten = mapAll(children, rewrite);
    return rewritten == children ? self() : withChildren(rewritten);
  }

  /** Rewrites this node, then the children of the result. */
  default T transformDown(UnaryOperator<T> rewrite) {
    return rewrite.apply(self()).mapChildren(child -> child.transformDown(rewrite));
  }

  /** Rewrites the children, then this node. */
  default T transformUp(UnaryOperator<T> rewrite) {
    return rewrite.apply(mapChildren(child -> child.transformUp(rewrite)));
  }

  /** Visits this node, then those below it. */
  default void forEach(Consumer<T> visitor) {
    Interruption.check();
    visitor.accept(self());
    for (T child : children()) {
      child.forEach(visitor);
    }
  }

  default boolean anyMatch(Predicate<T> test) {
    if (test.test(self())) {
      return true;
    }
    for (T child : children()) {
      if (child.anyMatch(test)) {
        return true;
      }
    }
    return false;
  }

  /** Maps a list, and returns the same list if every element stayed the same instance. */
  static <E> List<E> mapAll(List<E> elements, UnaryOperator<E> rewrite) {
    List<E> rewritten = null;
    for (int i = 0; i < elements.size(); i++) {
      E element = rewrite.apply(elements.get(i));
      if (rewritten == null && element != elements.get(i)) {
        rewritten = new ArrayList<>(elements);
      }
      if (rewritten != null) {
        rewritten.set(i, element);
      }
    }
    return rewritten == null ? elements : Collections.unmodifiableList(rewritten);
  }
}
