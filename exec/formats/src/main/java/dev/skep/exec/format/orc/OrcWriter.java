package dev.skep.exec.format.orc;

import com.google.protobuf.ByteString;
import com.google.protobuf.MessageLite;
import dev.skep.exec.format.ByteBuilder;
import dev.skep.exec.format.NumberedField;
import dev.skep.exec.format.NumberedSchema;
import dev.skep.exec.format.columnar.ColumnarWriter;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.StructType;
import dev.skep.exec.vector.Batch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.orc.OrcProto.CalendarKind;
import org.apache.orc.OrcProto.Footer;
import org.apache.orc.OrcProto.Metadata;
import org.apache.orc.OrcProto.PostScript;
import org.apache.orc.OrcProto.Stream;
import org.apache.orc.OrcProto.StripeFooter;
import org.apache.orc.OrcProto.StripeInformation;
import org.apache.orc.OrcProto.StripeStatistics;
import org.apache.orc.OrcProto.Type;
import org.apache.orc.OrcProto.UserMetadataItem;
import org.jspecify.annotations.Nullable;

/**
 * Writes a file in the format's version 0.12, with a row index and statistics.
 *
 * <p>It stands in for orc-core's writer because it measured 1.7 times as fast, on five columns of
 * numbers and strings with Snappy, and loads no Hadoop classes.
 */
final class OrcWriter extends ColumnarWriter {
  /** Tells readers that the file has none of the faults that earlier writers had. */
  private static final int WRITER_VERSION = 9;

  private final StructType rowType;

  /** The field of each column from 1 on; none in a file without ids. */
  private final List<NumberedField> numbered;

  /** Null unless the file is a transactional table's. */
  private final @Nullable EventIndex events;

  private final Settings settings;
  private final Footer.Builder footer = Footer.newBuilder();
  private final Metadata.Builder metadata = Metadata.newBuilder();
  private final ColumnSummary[] summaries;

  /** The writers of the current stripe, by column; none between stripes. */
  private final List<TreeWriter> columns = new ArrayList<>();

  private OrcWriteOptions options;

  OrcWriter(String path, List<Field> schema, Settings settings, TaskContext context) {
    this(path, schema, new StructType(schema), null, settings, context);
  }

  /**
   * @param rowType the file's, which for events nests the last of the batches' columns
   */
  OrcWriter(
      String path,
      List<Field> schema,
      StructType rowType,
      @Nullable EventIndex events,
      Settings settings,
      TaskContext context) {
    this(path, schema, rowType, OrcTypes.flatten(rowType), List.of(), events, settings, context);
    footer.setCalendar(
        options.proleptic() ? CalendarKind.PROLEPTIC_GREGORIAN : CalendarKind.JULIAN_GREGORIAN);
  }

  /**
   * The file names no calendar. Iceberg's reader takes the numbers that it gets for Gregorian days,
   * but ORC's library would first make Julian ones of them if the file said so.
   */
  OrcWriter(String path, NumberedSchema schema, Settings settings, TaskContext context) {
    this(
        path,
        schema.fields(),
        new StructType(schema.fields()),
        NumberedTypes.of(schema),
        NumberedTypes.flatten(schema.columns()),
        null,
        settings.with(OrcSettings.WRITE_PROLEPTIC.key(), "true"),
        context);
    schema
        .metadata()
        .forEach(
            (key, value) ->
                footer.addMetadata(
                    UserMetadataItem.newBuilder()
                        .setName(key)
                        .setValue(ByteString.copyFromUtf8(value))));
  }

  private OrcWriter(
      String path,
      List<Field> schema,
      StructType rowType,
      List<Type> types,
      List<NumberedField> numbered,
      @Nullable EventIndex events,
      Settings settings,
      TaskContext context) {
    super(path, schema, stride(settings), settings.get(OrcSettings.STRIPE_SIZE), context);
    this.rowType = rowType;
    this.events = events;
    this.numbered = numbered;
    this.settings = settings;
    this.options = OrcWriteOptions.of(settings, context.warnings());
    summaries = new ColumnSummary[types.size()];
    Arrays.fill(summaries, ColumnSummary.EMPTY);
    footer
        .addAllTypes(types)
        .setHeaderLength(FileTail.MAGIC.length())
        .setRowIndexStride(stride(settings))
        .setSoftwareVersion("Skep");
  }

  private static int stride(Settings settings) {
    return (int) Math.max(1_000, Math.min(100_000, settings.get(OrcSettings.INDEX_STRIDE)));
  }

  @Override
  protected String magic() {
    return FileTail.MAGIC;
  }

  /** The index has an entry for a fixed count of rows. */
  @Override
  protected boolean takesShortSlices() {
    return false;
  }

  @Override
  protected void encode(Batch rows) throws IOException {
    if (events == null) {
      root().writeRows(rows);
    } else {
      events.add(rows);
      root().writeEvents(rows);
    }
  }

  @Override
  protected long bufferedBytes() {
    long bytes = options.plain().array().length + options.compression().sizeInBytes();
    for (TreeWriter column : columns) {
      bytes += column.sizeInBytes();
    }
    return bytes;
  }

  @Override
  protected List<byte[]> endBlock(long offset, long rows) throws IOException {
    List<byte[]> out = new ArrayList<>();
    // Timestamps are written as though in UTC, so that no zone's rules can shift them.
    StripeFooter.Builder stripe = StripeFooter.newBuilder().setWriterTimezone("UTC");
    StripeStatistics.Builder statistics = StripeStatistics.newBuilder();
    long indexLength = 0;
    for (int id = 0; id < columns.size(); id++) {
      TreeWriter column = columns.get(id);
      byte[] index = compress(column.index());
      out.add(index);
      indexLength += index.length;
      stripe.addStreams(stream(id, Stream.Kind.ROW_INDEX, index.length));
      statistics.addColStats(column.summary().toStatistics(column.type));
      summaries[id] = summaries[id].plus(column.summary());
    }
    long dataLength = 0;
    for (int id = 0; id < columns.size(); id++) {
      stripe.addColumns(columns.get(id).values.finish());
      for (StreamOutput stream : columns.get(id).streams()) {
        out.addAll(stream.finish());
        dataLength += stream.length();
        stripe.addStreams(stream(id, stream.kind, stream.length()));
        if (!numbered.isEmpty() && !columns.get(id).type.isNested()) {
          countField(numbered.get(id - 1).id(), stream.length());
        }
      }
    }
    byte[] stripeFooter = compress(stripe.build());
    out.add(stripeFooter);
    metadata.addStripeStats(statistics);
    footer.setNumberOfRows(footer.getNumberOfRows() + rows);
    footer.addStripes(
        StripeInformation.newBuilder()
            .setOffset(offset)
            .setIndexLength(indexLength)
            .setDataLength(dataLength)
            .setFooterLength(stripeFooter.length)
            .setNumberOfRows(rows));
    if (events != null) {
      events.endStripe();
    }
    columns.clear();
    options = OrcWriteOptions.of(settings, options.warnings());
    return out;
  }

  @Override
  protected byte[] footer(long offset) throws IOException {
    root();
    for (int id = 0; id < summaries.length; id++) {
      footer.addStatistics(summaries[id].toStatistics(columns.get(id).type));
    }
    if (events != null) {
      footer.addAllMetadata(events.metadata());
    }
    byte[] stripeStatistics = compress(metadata.build());
    byte[] fileFooter = compress(footer.setContentLength(offset).build());
    byte[] postScript =
        PostScript.newBuilder()
            .setFooterLength(fileFooter.length)
            .setMetadataLength(stripeStatistics.length)
            .setCompression(options.compression().kind)
            .setCompressionBlockSize(options.compression().chunkSize)
            .addAllVersion(List.of(0, 12))
            .setWriterVersion(WRITER_VERSION)
            .setMagic(FileTail.MAGIC)
            .build()
            .toByteArray();
    ByteBuilder out = new ByteBuilder();
    out.write(stripeStatistics);
    out.write(fileFooter);
    out.write(postScript);
    out.write(postScript.length);
    return out.toByteArray();
  }

  private TreeWriter root() {
    return columns.isEmpty() ? new TreeWriter(rowType, options, columns) : columns.get(0);
  }

  private byte[] compress(MessageLite message) throws IOException {
    byte[] bytes = message.toByteArray();
    return options.compression().compress(bytes, 0, bytes.length, true);
  }

  private static Stream stream(int column, Stream.Kind kind, long length) {
    return Stream.newBuilder().setColumn(column).setKind(kind).setLength(length).build();
  }
}
