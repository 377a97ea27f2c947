package dev.skep.exec.function.aggregate;

import static dev.skep.exec.type.PrimitiveType.DOUBLE;
import static dev.skep.exec.type.PrimitiveType.STRING;

import dev.skep.exec.function.Accumulator;
import dev.skep.exec.function.declare.Aggregating;
import dev.skep.exec.function.declare.Aggregation;
import dev.skep.exec.function.declare.Signature;
import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.StructType;
import dev.skep.exec.value.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Estimates the commonest runs of words, in an array of words or an array of sentences. */
public final class Ngrams {
  private static final DataType WORDS = new ArrayType(STRING);
  private static final DataType RANKING =
      new ArrayType(
          new StructType(List.of(new Field("ngram", WORDS), new Field("estfrequency", DOUBLE))));
  private static final int LEAST_KEPT = 1000;

  private Ngrams() {}

  @Aggregating(
      name = "ngrams",
      doc = "The c commonest runs of b words in a; d times as many are tracked.",
      example =
          "ngrams(array('is', string(x)), 2, 1) = [{\"ngram\":[\"is\",\"2\"],\"estfrequency\":2.0}]")
  public static Aggregation ngrams(Signature call) {
    return ranking(call, Collections.nCopies(positive(call.expect(3, 4), 1), null));
  }

  @Aggregating(
      name = "context_ngrams",
      doc = "The c commonest ways in which a fills the NULLs among the words b.",
      example =
          "context_ngrams(array('is', string(x)), array('is', NULL), 1) = [{\"ngram\":[\"2\"],\"estfrequency\":2.0}]")
  public static Aggregation inContext(Signature call) {
    List<?> context = (List<?>) call.expect(3, 4).constant(1, WORDS);
    if (!context.contains(null)) {
      throw call.refuse(1, "an array with a NULL in it");
    }
    return ranking(call, context);
  }

  private static Aggregation ranking(Signature call, List<?> context) {
    boolean sentences = call.array(0).element().isNested();
    int wanted = positive(call, 2);
    long tracked =
        (long) wanted * Math.max(call.count() == 4 ? positive(call, 3) : 1, LEAST_KEPT / wanted);
    return new Aggregation(
        call.takes(0, sentences ? new ArrayType(WORDS) : WORDS).returns(RANKING),
        RANKING,
        site -> new Frequencies(context, sentences, wanted, tracked));
  }

  private static int positive(Signature call, int argument) {
    if (call.constantInt(argument) < 1) {
      throw call.refuse(argument, "at least 1");
    }
    return call.constantInt(argument);
  }

  /** Forgets the rarest runs whenever it holds twice as many as it tracks. */
  private static final class Frequencies implements Accumulator {
    private final List<?> context;
    private final boolean sentences;
    private final int wanted;
    private final long tracked;
    private final Map<Object, Double> counts = new HashMap<>();

    Frequencies(List<?> context, boolean sentences, int wanted, long tracked) {
      this.context = context;
      this.sentences = sentences;
      this.wanted = wanted;
      this.tracked = tracked;
    }

    @Override
    public void add(@Nullable Object[] arguments) {
      if (arguments[0] instanceof List<?> input) {
        for (Object sentence : sentences ? input : List.of(input)) {
          if (sentence instanceof List<?> words) {
            for (int start = words.size() - context.size(); start >= 0; start--) {
              count(words.subList(start, start + context.size()));
            }
          }
        }
      }
    }

    private void count(List<?> run) {
      List<@Nullable Object> filling = new ArrayList<>();
      for (int i = 0; i < run.size(); i++) {
        if (context.get(i) == null) {
          filling.add(run.get(i));
        } else if (!context.get(i).equals(run.get(i))) {
          return;
        }
      }
      counts.merge(filling, 1.0, Double::sum);
      if (counts.size() > 2 * tracked) {
        keep(tracked);
      }
    }

    @Override
    public void merge(@Nullable Object partial) {
      if (partial instanceof List<?> ranking) {
        for (Object entry : ranking) {
          counts.merge(((List<?>) entry).get(0), (Double) ((List<?>) entry).get(1), Double::sum);
        }
        keep(tracked);
      }
    }

    @Override
    public Object partial() {
      return ranked(counts.keySet());
    }

    @Override
    public @Nullable Object result() {
      return counts.isEmpty() ? null : ranked(commonest(wanted));
    }

    @Override
    public long sizeInBytes() {
      return 128 + (96 + 64L * context.size()) * counts.size();
    }

    private void keep(long most) {
      counts.keySet().retainAll(commonest(most));
    }

    /** Among equally common runs, Hive keeps the last in the alphabet. */
    private Set<Object> commonest(long most) {
      return counts.entrySet().stream()
          .sorted(
              Map.Entry.<Object, Double>comparingByValue()
                  .thenComparing(Map.Entry::getKey, Values::compare))
          .skip(Math.max(0, counts.size() - most))
          .map(Map.Entry::getKey)
          .collect(Collectors.toSet());
    }

    private List<List<Object>> ranked(Set<Object> runs) {
      return counts.entrySet().stream()
          .filter(entry -> runs.contains(entry.getKey()))
          .sorted(
              Map.Entry.<Object, Double>comparingByValue()
                  .reversed()
                  .thenComparing(Map.Entry::getKey, Values::compare))
          .map(entry -> List.of(entry.getKey(), entry.getValue()))
          .toList();
    }
  }
}
