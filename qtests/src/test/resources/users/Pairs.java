package shop;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Properties;
import java.util.StringJoiner;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.LineRecordReader;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.TextInputFormat;

/** A user's SerDe, for lines of the form {@code name=value name=value}. */
public class Pairs extends AbstractSerDe {
  /** A user's InputFormat, for which a semicolon ends a record. */
  public static class Semicolons extends TextInputFormat {
    @Override
    public RecordReader<LongWritable, Text> getRecordReader(
        InputSplit split, JobConf job, Reporter reporter) throws IOException {
      return new LineRecordReader(job, (FileSplit) split, new byte[] {';'});
    }
  }

  private final List<String> names = new ArrayList<>();

  @Override
  public void initialize(Configuration configuration, Properties table, Properties partition)
      throws SerDeException {
    super.initialize(configuration, table, partition);
    names.addAll(getColumnNames());
    configuration.getStringCollection("shop.more.columns").stream()
        .filter(name -> !names.contains(name))
        .forEach(names::add);
  }

  @Override
  public ObjectInspector getObjectInspector() {
    ObjectInspector string = PrimitiveObjectInspectorFactory.javaStringObjectInspector;
    return ObjectInspectorFactory.getStandardStructObjectInspector(
        names, Collections.nCopies(names.size(), string));
  }

  @Override
  public Object deserialize(Writable line) throws SerDeException {
    List<String> row = new ArrayList<>(Collections.nCopies(names.size(), (String) null));
    for (String pair : line.toString().trim().split(" ")) {
      int column = names.indexOf(pair.split("=")[0]);
      if (column < 0) {
        throw new SerDeException("no column for " + pair);
      }
      row.set(column, pair.split("=")[1]);
    }
    return row;
  }

  @Override
  public Class<? extends Writable> getSerializedClass() {
    return Text.class;
  }

  @Override
  public Writable serialize(Object row, ObjectInspector inspector) {
    List<Object> values = ((StructObjectInspector) inspector).getStructFieldsDataAsList(row);
    StringJoiner line = new StringJoiner(" ");
    for (int i = 0; i < values.size(); i++) {
      if (values.get(i) != null) {
        line.add(names.get(i) + "=" + values.get(i));
      }
    }
    return new Text(line.toString());
  }
}
