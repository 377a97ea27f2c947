package dev.skep.session.report;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Puts a graph's nodes on a grid: each to the right of those that it reads, and near its
 * neighbours. Parts that are not connected lie below one another, the largest first.
 */
final class LayeredLayout {
  private static final int SWEEPS = 4;

  record Cell(int column, int row) {}

  /** These two leave out each edge that would close a cycle. */
  private final Map<String, Set<String>> inputs = new LinkedHashMap<>();

  private final Map<String, Set<String>> outputs = new HashMap<>();
  private final Map<String, Integer> columns = new HashMap<>();
  private final Map<String, Integer> rows = new HashMap<>();

  /**
   * @param sources for every node, those that it reads
   */
  LayeredLayout(Map<String, Set<String>> sources) {
    for (String node : sources.keySet()) {
      inputs.put(node, new LinkedHashSet<>());
      outputs.put(node, new LinkedHashSet<>());
    }
    sources.forEach((to, froms) -> froms.forEach(from -> connect(from, to)));
    inputs.keySet().forEach(this::depth);
    for (String node : inputs.keySet()) {
      if (inputs(node).isEmpty()) {
        // Beside its first reader, a source needs no long edge.
        columns.put(node, outputs(node).stream().mapToInt(this::depth).min().orElse(1) - 1);
      }
    }
    int top = 0;
    for (Set<String> part : parts()) {
      top = arrange(part, top);
    }
  }

  Cell cellOf(String node) {
    return new Cell(depth(node), row(node));
  }

  private void connect(String from, String to) {
    if (!reached(to, false).contains(from)) {
      inputs(to).add(from);
      outputs(from).add(to);
    }
  }

  private int depth(String node) {
    Integer known = columns.get(node);
    if (known == null) {
      known = inputs(node).stream().mapToInt(input -> depth(input) + 1).max().orElse(0);
      columns.put(node, known);
    }
    return known;
  }

  private List<Set<String>> parts() {
    List<Set<String>> parts = new ArrayList<>();
    Set<String> left = new LinkedHashSet<>(inputs.keySet());
    while (!left.isEmpty()) {
      Set<String> part = new LinkedHashSet<>(left);
      part.retainAll(reached(left.iterator().next(), true));
      left.removeAll(part);
      parts.add(part);
    }
    parts.sort(Comparator.comparing(part -> -part.size()));
    return parts;
  }

  private Set<String> reached(String start, boolean backwardsToo) {
    Set<String> seen = new LinkedHashSet<>();
    for (Deque<String> next = new ArrayDeque<>(List.of(start)); !next.isEmpty(); ) {
      String node = next.pop();
      if (seen.add(node)) {
        next.addAll(outputs(node));
        next.addAll(backwardsToo ? inputs(node) : Set.of());
      }
    }
    return seen;
  }

  /** Returns the first row below the part. */
  private int arrange(Set<String> part, int top) {
    Map<Integer, List<String>> layers = new TreeMap<>();
    for (String node : part) {
      List<String> layer = layers.computeIfAbsent(depth(node), column -> new ArrayList<>());
      rows.put(node, top + layer.size());
      layer.add(node);
    }
    List<List<String>> ordered = List.copyOf(layers.values());
    int tallest = ordered.indexOf(Collections.max(ordered, Comparator.comparing(List::size)));
    int bottom = top + ordered.get(tallest).size();
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
      ordered.forEach(layer -> align(layer, inputs, top, bottom));
      for (int i = ordered.size() - 1; i >= 0; i--) {
        align(ordered.get(i), outputs, top, bottom);
      }
    }
    // The tallest layer has no room to move, so those behind it follow it last.
    ordered.stream().skip(tallest + 1).forEach(layer -> align(layer, inputs, top, bottom));
    return bottom;
  }

  /** Moves each node towards its neighbours' mean row, as far as the others leave room. */
  private void align(List<String> layer, Map<String, Set<String>> neighbours, int top, int bottom) {
    Map<String, Double> wanted = new HashMap<>();
    for (String node : layer) {
      Set<String> near = neighbours.getOrDefault(node, Set.of());
      wanted.put(node, near.stream().mapToInt(this::row).average().orElse(row(node)));
    }
    layer.sort(Comparator.comparing(node -> wanted.getOrDefault(node, 0.0)));
    int free = top;
    for (int i = 0; i < layer.size(); i++) {
      int row = Math.max(free, wanted.getOrDefault(layer.get(i), 0.0).intValue());
      row = Math.min(row, bottom - (layer.size() - i));
      rows.put(layer.get(i), row);
      free = row + 1;
    }
  }

  private int row(String node) {
    return rows.getOrDefault(node, 0);
  }

  private Set<String> inputs(String node) {
    return inputs.getOrDefault(node, Set.of());
  }

  private Set<String> outputs(String node) {
    return outputs.getOrDefault(node, Set.of());
  }
}
