package dev.skep.exec.format.orc;

import dev.skep.exec.format.FieldIds;
import dev.skep.exec.format.MeasuredWriter;
import dev.skep.exec.format.NumberedSchema;
import dev.skep.exec.format.ReadRequest;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.format.columnar.BadFileException;
import dev.skep.exec.format.columnar.ColumnarFormat;
import dev.skep.exec.format.columnar.RowBlock;
import dev.skep.exec.format.columnar.TableSettings;
import dev.skep.exec.format.orc.StripeBlock.Match;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.InputFile;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.StructType;
import dev.skep.exec.vector.BatchSink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.orc.OrcProto.Type;

/** Reads and writes ORC files as Hive does. */
public final class OrcFormat extends ColumnarFormat {
  @Override
  protected List<RowBlock> blocks(
      InputFile input, long length, ReadRequest request, TaskContext context) throws IOException {
    Settings settings = TableSettings.of(request.storage(), context.settings());
    FileTail tail = new FileTail(input, length, settings);
    if (request.mapping() instanceof FieldIds ids) {
      tail = new FileTail(tail, NumberedTail.of(tail.footer, ids, ids.requested(request)));
    }
    List<RowBlock> blocks = new ArrayList<>();
    if (tail.footer.getStripesCount() > 0) {
      List<Match> matches =
          request.mapping() instanceof EventColumns events
              ? matchEvents(tail, events, request, settings)
              : match(root(tail), request, settings);
      for (int stripe = 0; stripe < tail.footer.getStripesCount(); stripe++) {
        blocks.add(new StripeBlock(tail, stripe, matches, context));
      }
    }
    return blocks;
  }

  @Override
  protected List<Field> columns(InputFile input, long length, Settings settings)
      throws IOException {
    FileTail tail = new FileTail(input, length, settings);
    return ((StructType) OrcTypes.unflatten(root(tail), tail.footer.getTypesList())).fields();
  }

  @Override
  protected boolean asksForEncryption(String key) {
    return key.equals("orc.encrypt") || key.equals("orc.mask");
  }

  @Override
  public BatchSink write(
      String path, StorageFormat storage, List<Field> schema, TaskContext context) {
    checkWritable(storage, context.settings());
    return new OrcWriter(path, schema, TableSettings.of(storage, context.settings()), context);
  }

  @Override
  public MeasuredWriter write(
      String path, StorageFormat storage, NumberedSchema schema, TaskContext context) {
    return new OrcWriter(path, schema, TableSettings.of(storage, context.settings()), context);
  }

  private static Type root(FileTail tail) {
    List<Type> types = tail.footer.getTypesList();
    if (tail.holdsEvents()) {
      throw new BadFileException(
          "it is a file of a transactional table, and can only be read as part of that");
    } else if (types.get(0).getKind() != Type.Kind.STRUCT) {
      throw new BadFileException("its rows are not structs, so it has no columns");
    }
    return types.get(0);
  }

  private static List<Match> matchEvents(
      FileTail tail, EventColumns events, ReadRequest request, Settings settings) {
    List<Match> matches = match(events.row(tail), request, settings);
    matches.replaceAll(
        match -> {
          int index = EventColumns.HEADER.indexOf(match.declared());
          return index < 0
              ? match
              : new Match(match.declared(), tail.footer.getTypes(0).getSubtypes(index));
        });
    return matches;
  }

  private static List<Match> match(Type root, ReadRequest request, Settings settings) {
    // Before version 2, Hive named every file's columns _col0, _col1 and so on.
    boolean byPosition =
        !(request.mapping() instanceof FieldIds)
            && (settings.get(OrcSettings.BY_POSITION)
                || root.getFieldNamesList().stream().allMatch(name -> name.startsWith("_col")));
    int[] columns = OrcTypes.match(root, request.schema(), byPosition);
    List<Match> matches = new ArrayList<>();
    for (int column : request.columns()) {
      matches.add(new Match(request.schema().get(column), columns[column]));
    }
    return matches;
  }
}
