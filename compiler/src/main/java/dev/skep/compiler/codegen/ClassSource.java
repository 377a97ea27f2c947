package dev.skep.compiler.codegen;

import dev.skep.exec.kernel.Kernel;
import dev.skep.exec.kernel.Resource;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The source of one kernel class, and the resources that it refers to. Nothing of a user's text or
 * of a column's id enters the source, so equal pipelines give equal source and share a class.
 *
 * <p>Variables are normally locals. In a <em>split</em> class they are elements of array fields
 * instead, and methods are cut into pieces of a given length.
 */
final class ClassSource {
  static final String CLASS_NAME = "GeneratedKernel";

  private final int splitLength;
  private final List<Resource> resources = new ArrayList<>();
  private final List<Statement> methods = new ArrayList<>();
  private final Map<String, Slots> slotsByType = new LinkedHashMap<>();
  private final Map<String, Class<?>> imports = new TreeMap<>();
  private int names;

  private record Slots(String field, int count) {}

  /** With a {@code splitLength} of 0, the class is not split. */
  ClassSource(int splitLength) {
    this.splitLength = splitLength;
  }

  boolean isSplit() {
    return splitLength > 0;
  }

  List<Resource> resources() {
    return resources;
  }

  /** The index of a new resource among the kernel's references. */
  int add(Resource resource) {
    resources.add(resource);
    return resources.size() - 1;
  }

  String freshName(String hint) {
    return hint + ++names;
  }

  /** A class as the source may name it. */
  String name(Class<?> type) {
    if (type.isArray()) {
      return name(type.getComponentType()) + "[]";
    }
    if (type.isPrimitive() || type.getPackageName().isEmpty()) {
      return type.getCanonicalName();
    }
    Class<?> outer = type.getEnclosingClass();
    if (outer != null) {
      return name(outer) + "." + type.getSimpleName();
    }
    return imports.computeIfAbsent(type.getSimpleName(), simple -> type) == type
        ? type.getSimpleName()
        : type.getName();
  }

  /** A new variable of a split class. */
  String slot(String type) {
    Slots slots = slotsByType.computeIfAbsent(type, unused -> new Slots(freshName("slots"), 0));
    slotsByType.put(type, new Slots(slots.field(), slots.count() + 1));
    return slots.field() + "[" + slots.count() + "]";
  }

  /** Adds a method. Only {@code body} may be cut; {@code head} and {@code tail} stay in place. */
  void addMethod(String header, List<Statement> head, List<Statement> body, List<Statement> tail) {
    List<Statement> middle = isSplit() ? split(body) : body;
    methods.add(
        new Statement.Block(
            header, Stream.of(head, middle, tail).flatMap(List::stream).toList(), List.of()));
  }

  int longestMethod() {
    return methods.stream().mapToInt(Statement::length).max().orElse(0);
  }

  String render() {
    String base = name(Kernel.class);
    StringBuilder out = new StringBuilder();
    imports.values().stream()
        .filter(type -> !type.getPackageName().equals("java.lang"))
        .forEach(type -> out.append("import ").append(type.getName()).append(";\n"));
    out.append("\npublic final class " + CLASS_NAME + " extends ").append(base).append(" {\n");
    slotsByType.forEach(
        (type, slots) -> {
          String array = (type + "[]").replaceFirst("\\[]", "[" + slots.count() + "]");
          new Statement.Line(
                  "private final " + type + "[] " + slots.field() + " = new " + array + ";")
              .render(out, 1);
        });
    methods.forEach(method -> method.render(out, 1));
    return out.append("}\n").toString();
  }

  private List<Statement> split(List<Statement> statements) {
    List<Statement> current =
        statements.stream()
            .map(
                statement ->
                    statement instanceof Statement.Block block && block.length() > splitLength
                        ? new Statement.Block(
                            block.header(), split(block.body()), split(block.otherwise()))
                        : statement)
            .toList();
    while (Statement.length(current) > splitLength) {
      current = outline(current);
    }
    return current;
  }

  /** Replaces runs of statements by calls. */
  private List<Statement> outline(List<Statement> statements) {
    List<Statement> calls = new ArrayList<>();
    for (int from = 0, to = 0; from < statements.size(); from = to) {
      int length = statements.get(to++).length();
      while (to < statements.size() && length + statements.get(to).length() <= splitLength) {
        length += statements.get(to++).length();
      }
      String name = freshName("part");
      methods.add(
          new Statement.Block(
              "private void " + name + "()", statements.subList(from, to), List.of()));
      calls.add(new Statement.Line(name + "();"));
    }
    return calls;
  }
}
