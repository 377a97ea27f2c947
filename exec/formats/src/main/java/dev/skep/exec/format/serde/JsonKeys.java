package dev.skep.exec.format.serde;

import dev.skep.exec.type.Field;
import dev.skep.exec.value.Text;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Which of some fields a key names, in any letter case. The position is -1 if it names none. */
final class JsonKeys {
  private static final int MOST_SPELLINGS = 1000;
  private static final int LONGEST_SPELLING = 100;

  private final Map<String, Integer> byName = new HashMap<>();

  /** Lines repeat their keys, which then need no decoding. */
  private final Map<Text, Integer> bySpelling = new HashMap<>();

  JsonKeys(List<Field> fields) {
    for (int i = 0; i < fields.size(); i++) {
      byName.put(fields.get(i).name().toLowerCase(Locale.ROOT), i);
    }
  }

  int position(String key) {
    return byName.getOrDefault(key.toLowerCase(Locale.ROOT), -1);
  }

  int position(Text key) {
    Integer known = bySpelling.get(key);
    if (known != null) {
      return known;
    }
    int position = position(key.toString());
    if (bySpelling.size() < MOST_SPELLINGS && key.length() <= LONGEST_SPELLING) {
      bySpelling.put(key.copy(), position);
    }
    return position;
  }
}
