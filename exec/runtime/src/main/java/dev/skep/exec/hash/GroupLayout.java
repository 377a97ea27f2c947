package dev.skep.exec.hash;

import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Layout;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/**
 * The words of a group's entry: the keys, a bit for each key that is NULL, a bit for each state
 * that has seen a value, and the states. A NULL key's words are zero. A wide value is its high word
 * and then its low one, a double is its bits, a text key is a {@link TextKey}'s two words, and a
 * nested key is a {@link StringPool} code.
 */
public final class GroupLayout implements Serializable {
  private static final long serialVersionUID = 1;

  private final List<DataType> keys;
  private final List<GroupState> states;
  private final int[] keyOffsets;
  private final int[] stateOffsets;
  private final int keyWords;
  private final int accumulators;
  private final int width;

  public GroupLayout(List<DataType> keys, List<GroupState> states) {
    this.keys = List.copyOf(keys);
    this.states = List.copyOf(states);
    keyOffsets = new int[keys.size() + 1];
    for (int i = 0; i < keys.size(); i++) {
      keyOffsets[i + 1] = keyOffsets[i] + words(keys.get(i));
    }
    keyWords = keyOffsets[keys.size()] + (keys.size() + 63) / 64;
    stateOffsets = new int[states.size()];
    int offset = keyWords + (states.size() + 63) / 64;
    int objects = 0;
    for (int i = 0; i < states.size(); i++) {
      stateOffsets[i] = states.get(i).kind() == GroupState.Kind.ACCUMULATOR ? objects++ : offset;
      offset += states.get(i).words();
    }
    accumulators = objects;
    width = Math.max(1, offset);
  }

  public List<DataType> keys() {
    return keys;
  }

  public List<GroupState> states() {
    return states;
  }

  /** The keys and then the partial states. */
  public List<DataType> partialTypes() {
    return Stream.concat(keys.stream(), states.stream().map(GroupState::partialType)).toList();
  }

  public List<DataType> resultTypes() {
    return Stream.concat(keys.stream(), states.stream().map(state -> state.function().resultType()))
        .toList();
  }

  int width() {
    return width;
  }

  /** The leading words that identify a group, the null bits included. */
  int keyWords() {
    return keyWords;
  }

  int keyOffset(int key) {
    return keyOffsets[key];
  }

  /** The word in which bit {@code key % 64} says that the key is NULL. */
  int nullOffset(int key) {
    return keyOffsets[keys.size()] + key / 64;
  }

  /** The word in which bit {@code state % 64} says that the state has seen a value. */
  int seenOffset(int state) {
    return keyWords + state / 64;
  }

  /** A state's first word, or for an accumulator its number among the group's accumulators. */
  int stateOffset(int state) {
    return stateOffsets[state];
  }

  /** Whether some state keeps copies of values that may be large. */
  public boolean copiesValues() {
    return accumulators > 0
        || states.stream().anyMatch(state -> state.partialType().layout() == Layout.BYTES);
  }

  int accumulators() {
    return accumulators;
  }

  static int words(DataType type) {
    return type.layout() == Layout.WIDE || type.layout() == Layout.BYTES ? 2 : 1;
  }
}
