package dev.skep.compiler.optimizer.join;

import dev.skep.compiler.statistics.ColumnEstimate;
import dev.skep.compiler.statistics.Estimate;
import dev.skep.compiler.statistics.KeyMatch;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Comparison;
import dev.skep.semantic.expression.Expression;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * The columns of a cluster's inputs that its conditions make equal, in classes. Any two inputs with
 * a column in one class can be joined on it, whether or not the query says so.
 */
final class EqualColumns {
  private record Member(int input, Column column, ColumnEstimate values) {}

  /** An equality between a column on the left and one on the right. */
  record Key(Column left, Column right, KeyMatch match) {}

  private record Group(long inputs, List<Member> members) {}

  private final List<Group> groups = new ArrayList<>();
  private final List<Expression> withinInputs = new ArrayList<>();

  EqualColumns(List<Comparison> equalities, Map<Column, Integer> owners, Estimate all) {
    Map<Column, Set<Column>> classes = new LinkedHashMap<>();
    for (Comparison equality : equalities) {
      Set<Column> merged = new LinkedHashSet<>();
      equality.columns().forEach(each -> merged.addAll(classes.getOrDefault(each, Set.of(each))));
      merged.forEach(each -> classes.put(each, merged));
    }
    for (Set<Column> columns : new LinkedHashSet<>(classes.values())) {
      Map<Integer, Member> members = new LinkedHashMap<>();
      long inputs = 0;
      for (Column column : columns) {
        int input = Objects.requireNonNull(owners.get(column));
        Member earlier = members.putIfAbsent(input, new Member(input, column, all.of(column)));
        if (earlier != null) {
          withinInputs.add(Comparison.equal(earlier.column, column));
        }
        inputs |= 1L << input;
      }
      groups.add(new Group(inputs, List.copyOf(members.values())));
    }
  }

  /** The equalities between two columns of one input, which no join tests. */
  List<Expression> withinInputs() {
    return withinInputs;
  }

  boolean connect(long left, long right) {
    for (Group group : groups) {
      if ((group.inputs & left) != 0 && (group.inputs & right) != 0) {
        return true;
      }
    }
    return false;
  }

  /**
   * One key for each class on both sides. Each comes from the two inputs that have the most classes
   * in common, so that a compound key is seen as one, and then from the pair that matches best.
   */
  List<Key> keys(long left, long right) {
    List<Key> keys = new ArrayList<>();
    for (Group group : groups) {
      if ((group.inputs & left) == 0 || (group.inputs & right) == 0) {
        continue;
      }
      Key best = null;
      int mostCommon = 0;
      for (Member from : group.members) {
        if (((left >> from.input) & 1) == 0) {
          continue;
        }
        for (Member to : group.members) {
          if (((right >> to.input) & 1) == 0) {
            continue;
          }
          Key key = new Key(from.column, to.column, new KeyMatch(from.values, to.values));
          int common = commonClasses(1L << from.input | 1L << to.input);
          if (best == null
              || common > mostCommon
              || (common == mostCommon && key.match.odds() < best.match.odds())) {
            best = key;
            mostCommon = common;
          }
        }
      }
      keys.add(Objects.requireNonNull(best));
    }
    return keys;
  }

  private int commonClasses(long inputs) {
    int count = 0;
    for (Group group : groups) {
      count += (group.inputs & inputs) == inputs ? 1 : 0;
    }
    return count;
  }
}
