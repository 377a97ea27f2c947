package shop;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.apache.hadoop.hive.ql.exec.UDAF;
import org.apache.hadoop.hive.ql.exec.UDAFEvaluator;
import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.UDFType;
import org.apache.hadoop.hive.ql.udf.generic.AbstractGenericUDAFResolver;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;
import org.apache.hadoop.hive.serde2.objectinspector.ConstantObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;

/** A user's functions, of each of Hive's kinds. They are Java 8, so that Hive can run them too. */
@SuppressWarnings("deprecation")
public class Shop {
  private static final ObjectInspector STRING =
      PrimitiveObjectInspectorFactory.javaStringObjectInspector;
  private static final ObjectInspector INT = PrimitiveObjectInspectorFactory.javaIntObjectInspector;

  @Description(name = "initial", value = "_FUNC_(word) - the first letter")
  public static class Initial extends UDF {
    private final Text reused = new Text();

    public Text evaluate(Text word) {
      if (word == null) {
        return null;
      }
      reused.set(word.toString().substring(0, 1));
      return reused;
    }
  }

  /** Tells which overload was chosen. */
  public static class Kind extends UDF {
    public String evaluate(IntWritable n) {
      return "int " + n;
    }

    public String evaluate(Long n) {
      return "long " + n;
    }

    public String evaluate(Double n) {
      return "double " + n;
    }

    public String evaluate(HiveDecimal n) {
      return "decimal " + n;
    }

    public String evaluate(String text) {
      return "string " + text;
    }

    public String evaluate(List<String> texts) {
      return "list " + texts;
    }

    public String evaluate(String first, String second, Integer... rest) {
      return first + second + Arrays.toString(rest);
    }
  }

  public static class Lengths extends UDF {
    public Map<String, Integer> evaluate(ArrayList<String> words) {
      Map<String, Integer> lengths = new LinkedHashMap<>();
      words.forEach(word -> lengths.put(word, word.length()));
      return lengths;
    }
  }

  @UDFType(deterministic = false, stateful = true)
  public static class Ticket extends UDF {
    private long issued;

    public long evaluate() {
      return ++issued;
    }
  }

  abstract static class Generic extends GenericUDF {
    @Override
    public String getDisplayString(String[] arguments) {
      return getStandardDisplayString(getClass().getSimpleName(), arguments);
    }
  }

  /** Takes any type there and back. */
  public static class Same extends Generic {
    @Override
    public ObjectInspector initialize(ObjectInspector[] arguments) {
      return arguments[0];
    }

    @Override
    public Object evaluate(DeferredObject[] arguments) throws HiveException {
      return arguments[0].get();
    }
  }

  /** Cuts a text at a constant separator. */
  public static class Cut extends Generic {
    private transient PrimitiveObjectInspector text;
    private transient String separator;

    @Override
    public ObjectInspector initialize(ObjectInspector[] arguments) throws UDFArgumentException {
      if (!(arguments[1] instanceof ConstantObjectInspector)) {
        throw new UDFArgumentException("the separator must be a constant");
      }
      text = (PrimitiveObjectInspector) arguments[0];
      separator = ((ConstantObjectInspector) arguments[1]).getWritableConstantValue().toString();
      return ObjectInspectorFactory.getStandardStructObjectInspector(
          Arrays.asList("head", "parts"), Arrays.asList(STRING, INT));
    }

    @Override
    public Object evaluate(DeferredObject[] arguments) throws HiveException {
      String whole = PrimitiveObjectInspectorUtils.getString(arguments[0].get(), text);
      if (whole == null) {
        return null;
      }
      String[] parts = whole.split(separator);
      return new Object[] {parts[0], parts.length};
    }
  }

  @UDFType(deterministic = false)
  public static class Currency extends Generic {
    private transient String currency;

    @Override
    public void configure(MapredContext context) {
      currency = context.getJobConf().get("shop.currency");
    }

    @Override
    public ObjectInspector initialize(ObjectInspector[] arguments) {
      return STRING;
    }

    @Override
    public Object evaluate(DeferredObject[] arguments) {
      return currency;
    }
  }

  /** The distinct values, in order, as one text. Its partial state is a list. */
  public static class Roster extends AbstractGenericUDAFResolver {
    @Override
    public GenericUDAFEvaluator getEvaluator(TypeInfo[] types) {
      return new RosterEvaluator();
    }
  }

  public static class RosterEvaluator extends GenericUDAFEvaluator {
    private transient ObjectInspector input;

    static class Names extends AbstractAggregationBuffer {
      final TreeSet<String> all = new TreeSet<>();
    }

    @Override
    public ObjectInspector init(Mode mode, ObjectInspector[] arguments) throws HiveException {
      super.init(mode, arguments);
      input = arguments[0];
      return mode == Mode.PARTIAL1 || mode == Mode.PARTIAL2
          ? ObjectInspectorFactory.getStandardListObjectInspector(STRING)
          : STRING;
    }

    @Override
    public AggregationBuffer getNewAggregationBuffer() {
      return new Names();
    }

    @Override
    public void reset(AggregationBuffer names) {
      ((Names) names).all.clear();
    }

    @Override
    public void iterate(AggregationBuffer names, Object[] arguments) {
      add(names, arguments[0], input);
    }

    @Override
    public Object terminatePartial(AggregationBuffer names) {
      return new ArrayList<>(((Names) names).all);
    }

    @Override
    public void merge(AggregationBuffer names, Object partial) {
      ListObjectInspector list = (ListObjectInspector) input;
      list.getList(partial).forEach(name -> add(names, name, list.getListElementObjectInspector()));
    }

    @Override
    public Object terminate(AggregationBuffer names) {
      return "<" + String.join("|", ((Names) names).all) + ">";
    }

    private static void add(AggregationBuffer names, Object value, ObjectInspector inspector) {
      String name =
          PrimitiveObjectInspectorUtils.getString(value, (PrimitiveObjectInspector) inspector);
      ((Names) names).all.add(name == null ? "nobody" : name);
    }
  }

  /** The oldest kind of aggregate, with a plain class as its partial state. */
  public static class Mean extends UDAF {
    public static class State {
      private long count;
      private double sum;
    }

    public static class Evaluator implements UDAFEvaluator {
      private State state = new State();

      @Override
      public void init() {
        state = new State();
      }

      public boolean iterate(Double value) {
        if (value != null) {
          state.count++;
          state.sum += value;
        }
        return true;
      }

      public State terminatePartial() {
        return state.count == 0 ? null : state;
      }

      public boolean merge(State other) {
        if (other != null) {
          state.count += other.count;
          state.sum += other.sum;
        }
        return true;
      }

      public Double terminate() {
        return state.count == 0 ? null : state.sum / state.count;
      }
    }
  }

  /** A row for each word, from one array that it fills again and again. */
  public static class Words extends GenericUDTF {
    final transient Object[] row = new Object[2];
    private transient PrimitiveObjectInspector text;

    @Override
    public StructObjectInspector initialize(ObjectInspector[] arguments) {
      text = (PrimitiveObjectInspector) arguments[0];
      return ObjectInspectorFactory.getStandardStructObjectInspector(
          Arrays.asList("place", "word"), Arrays.asList(INT, STRING));
    }

    @Override
    public void process(Object[] arguments) throws HiveException {
      String[] words =
          arguments[0] == null
              ? new String[0]
              : PrimitiveObjectInspectorUtils.getString(arguments[0], text).split("[ /]");
      for (int i = 0; i < words.length; i++) {
        row[0] = i;
        row[1] = words[i];
        forward(row);
      }
    }

    @Override
    public void close() throws HiveException {}
  }

  /** Gives its only row when it is closed. */
  public static class Tally extends Words {
    private transient int seen;

    @Override
    public void process(Object[] arguments) {
      seen++;
    }

    @Override
    public void close() throws HiveException {
      forward(Arrays.asList(seen, "rows"));
    }
  }
}
