package dev.skep.exec.format.parquet;

import dev.skep.exec.format.columnar.FieldNames;
import dev.skep.exec.type.Field;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;
import org.jspecify.annotations.Nullable;

/**
 * A field of a file's schema.
 *
 * @param definition the definition level of an entry in which this field is present
 * @param repetition the number of repeated fields from the root down to this one
 * @param chunk for a leaf, its place among a row group's column chunks
 */
record SchemaNode(
    SchemaElement element, List<SchemaNode> children, int definition, int repetition, int chunk) {

  /** Builds the tree that a footer lists in depth-first order. */
  static SchemaNode root(List<SchemaElement> elements) {
    Iterator<SchemaElement> rest = elements.iterator();
    return parse(rest.next(), rest, 0, 0, new AtomicInteger());
  }

  private static SchemaNode parse(
      SchemaElement element,
      Iterator<SchemaElement> rest,
      int definition,
      int repetition,
      AtomicInteger leaves) {
    List<SchemaNode> children = new ArrayList<>();
    for (int i = 0; i < element.num_children; i++) {
      SchemaElement child = rest.next();
      int optional = child.repetition_type == FieldRepetitionType.REQUIRED ? 0 : 1;
      int repeated = child.repetition_type == FieldRepetitionType.REPEATED ? 1 : 0;
      children.add(parse(child, rest, definition + optional, repetition + repeated, leaves));
    }
    boolean leaf = children.isEmpty() && element.isSetType();
    return new SchemaNode(
        element, children, definition, repetition, leaf ? leaves.getAndIncrement() : -1);
  }

  String name() {
    return element.name;
  }

  boolean isLeaf() {
    return chunk >= 0;
  }

  boolean isRepeated() {
    return element.repetition_type == FieldRepetitionType.REPEATED;
  }

  /** Whether this is the group around the repeated field of a list or a map. */
  boolean isCollection() {
    return children.size() == 1
        && children.get(0).isRepeated()
        && (isMap()
            || element.converted_type == ConvertedType.LIST
            || (element.isSetLogicalType() && element.logicalType.isSetLIST()));
  }

  boolean isMap() {
    return element.converted_type == ConvertedType.MAP
        || element.converted_type == ConvertedType.MAP_KEY_VALUE
        || (element.isSetLogicalType() && element.logicalType.isSetMAP());
  }

  /** A list's element: in the older layouts the repeated field itself, and otherwise its child. */
  SchemaNode listElement() {
    SchemaNode repeated = children.get(0);
    boolean twoLevels =
        repeated.children.size() != 1
            || repeated.name().equals("array")
            || repeated.name().equals(name() + "_tuple");
    return twoLevels ? repeated : repeated.children.get(0);
  }

  /** The child for each declared field, or null where the file has none. */
  List<@Nullable SchemaNode> match(List<Field> declared, boolean byPosition) {
    List<String> childNames = new ArrayList<>();
    for (SchemaNode child : children) {
      childNames.add(child.name());
    }
    FieldNames names = new FieldNames(childNames);
    List<@Nullable SchemaNode> matches = new ArrayList<>();
    for (int i = 0; i < declared.size(); i++) {
      int child = byPosition ? i : names.indexOf(declared.get(i).name());
      matches.add(child >= 0 && child < children.size() ? children.get(child) : null);
    }
    return matches;
  }
}
