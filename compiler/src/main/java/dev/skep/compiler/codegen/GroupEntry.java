package dev.skep.compiler.codegen;

import dev.skep.exec.block.ValueCodec;
import dev.skep.exec.hash.GroupLayout;
import dev.skep.exec.hash.KeyHashes;
import dev.skep.exec.hash.StringPool;
import dev.skep.exec.type.DataType;
import dev.skep.exec.value.Values;
import dev.skep.semantic.plan.Operator;
import java.util.ArrayList;
import java.util.List;

/**
 * The entry of the current row's group, in generated code.
 *
 * @param table the variable that holds the {@link GroupTable}
 * @param entries the variable that holds its entries
 * @param offset the entry's offset
 */
record GroupEntry(String table, String entries, String offset) {
  /** Generates the probe: the keys become words in locals, which are hashed and compared inline. */
  static GroupEntry find(Code code, String table, GroupLayout layout, List<Value> keys) {
    String entries = code.declare(long[].class, "entries", table + ".entries");
    if (keys.isEmpty()) {
      return new GroupEntry(table, entries, String.valueOf(layout.width()));
    }
    List<String> words = keyWords(code, table, keys);
    String slots = code.declare(int[].class, "slots", table + ".slots");
    String slot =
        code.declare(
            int.class,
            "slot",
            code.call(KeyHashes.class, "slot", ComparisonCode.hash(code, words), table + ".shift"));
    GroupEntry entry = new GroupEntry(table, entries, code.declare(int.class, "entry", "0"));
    String difference = code.declare(long.class, "difference", "1L");
    code.loop(
        difference + " != 0L",
        () -> {
          code.assign(entry.offset, slots + "[" + slot + "]");
          code.assign(difference, "0L");
          code.when(
              entry.offset + " == 0",
              () -> {
                code.assign(entry.offset, table + ".insert(" + slot + ")");
                for (int i = 0; i < words.size(); i++) {
                  code.assign(entry.word(i), words.get(i));
                }
              },
              () -> {
                for (int i = 0; i < words.size(); i++) {
                  code.line(difference + " |= " + entry.word(i) + " ^ " + words.get(i) + ";");
                }
                code.assign(slot, "(" + slot + " + 1) & (" + slots + ".length - 1)");
              });
        });
    code.line(table + ".rows++;");
    return entry;
  }

  String word(int index) {
    return entries + "[" + offset + " + " + index + "]";
  }

  /** The words in the order of {@link GroupLayout}: the keys, then their null bits. */
  private static List<String> keyWords(Code code, String table, List<Value> keys) {
    List<String> words = new ArrayList<>();
    List<String> nullBits = new ArrayList<>();
    for (int i = 0; i < keys.size(); i++) {
      Value key = keys.get(i);
      for (String word : encode(code, table, key)) {
        words.add(code.declare(long.class, "key", key.isNull() + " ? 0L : " + word));
      }
      if (i % Long.SIZE == 0) {
        nullBits.add(code.declare(long.class, "nullBits", "0L"));
      }
      String update = nullBits.get(i / Long.SIZE) + " |= 1L << " + (i % Long.SIZE) + ";";
      code.when(key.isNull(), () -> code.line(update));
    }
    return Operator.concat(words, nullBits);
  }

  private static List<String> encode(Code code, String table, Value key) {
    return switch (key.type().layout()) {
      case LONG -> List.of(key.word());
      case DOUBLE -> List.of(code.call(Values.class, "normalizedBits", key.value()));
      case WIDE -> key.parts();
      case BYTES -> List.of(pool(code, table) + ".intern(" + key.arguments() + ")");
      case OBJECT ->
          List.of(
              pool(code, table)
                  + ".intern("
                  + code.call(
                      ValueCodec.class,
                      "encodeKey",
                      key.value(),
                      code.constant(DataType.class, key.type()))
                  + ")");
    };
  }

  private static String pool(Code code, String table) {
    return code.hoist(StringPool.class, "strings", table + ".strings");
  }
}
