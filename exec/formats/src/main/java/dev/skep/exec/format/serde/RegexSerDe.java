package dev.skep.exec.format.serde;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.format.ReadRequest;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.format.delimited.Dialect;
import dev.skep.exec.format.delimited.ScalarText;
import dev.skep.exec.format.record.RowDecoder;
import dev.skep.exec.format.record.SerDe;
import dev.skep.exec.format.record.TableProperties;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.InterruptibleString;
import dev.skep.exec.value.Text;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** RegexSerDe: each column is a group of {@code input.regex}. It only reads. */
public final class RegexSerDe implements SerDe {
  private static final String REGEX = "input.regex";

  @Override
  public Decoder decoder(ReadRequest request, TaskContext context) {
    Matcher matcher = pattern(request.storage(), request.schema()).matcher("");
    int safeLength = InterruptibleString.safeLength(matcher.pattern().pattern());
    Dialect dialect = Dialect.of(request.storage(), context.settings()).literal();
    return new RowDecoder(request, context) {
      @Override
      protected boolean decode(Text record, int row, @Nullable Object[] values) {
        if (!matcher.reset(InterruptibleString.of(record, safeLength)).matches()) {
          badData.report("lines that do not match input.regex became rows of NULLs", row, record);
          return true;
        }
        for (int i = 0; i < values.length; i++) {
          int index = request.columns().get(i);
          Field field = request.schema().get(index);
          String group = matcher.group(index + 1);
          if (group != null) {
            values[i] = parse(group, field.type(), dialect);
            if (values[i] == null && !group.isEmpty()) {
              badData.unparsed(row, field.name(), field.type(), Text.of(group));
            }
          }
        }
        return true;
      }
    };
  }

  @Override
  public Encoder encoder(StorageFormat storage, List<Field> schema, TaskContext context) {
    throw ErrorCode.UNSUPPORTED.raise("writing to a table of RegexSerDe");
  }

  /** Hive uses Java's own parsers here, which differ from delimited text's in a few points. */
  private static @Nullable Object parse(String group, DataType type, Dialect dialect) {
    if (type == PrimitiveType.BOOLEAN) {
      return Boolean.valueOf(group);
    } else if (type.isIntegral() && group.indexOf('.') >= 0) {
      return null;
    }
    return ScalarText.parse(Text.of(group), type, dialect);
  }

  /** The table's pattern; throws an error unless it fits the columns. */
  public static Pattern pattern(StorageFormat storage, List<Field> schema) {
    TableProperties properties = new TableProperties(storage);
    String regex = properties.text(REGEX);
    if (regex == null) {
      throw properties.invalid(REGEX, "RegexSerDe needs a pattern");
    }
    int flags =
        properties.flag("input.regex.case.insensitive", false) ? Pattern.CASE_INSENSITIVE : 0;
    Pattern pattern;
    try {
      pattern = Pattern.compile(regex, Pattern.DOTALL | flags);
    } catch (PatternSyntaxException e) {
      throw properties.invalid(REGEX, e.getDescription()).causedBy(e);
    }
    int groups = pattern.matcher("").groupCount();
    if (groups != schema.size()) {
      throw properties.invalid(
          REGEX, "it has " + groups + " groups for " + schema.size() + " columns");
    }
    for (Field field : schema) {
      if (field.type().isNested()) {
        throw ErrorCode.UNSUPPORTED.raise(
            "the nested column " + field.name() + " in a table of RegexSerDe");
      }
    }
    return pattern;
  }
}
