package dev.skep.exec.format.serde;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.format.ReadRequest;
import dev.skep.exec.format.record.BadData;
import dev.skep.exec.format.record.RowDecoder;
import dev.skep.exec.format.record.TableProperties;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.MapType;
import dev.skep.exec.type.StructType;
import dev.skep.exec.type.UnionType;
import dev.skep.exec.value.Text;
import dev.skep.exec.value.UnionValue;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads the requested keys of each line's object, and skips the others. What the {@link
 * JsonScanner} declines, be it a line or one value, is parsed with Jackson, as Hive does.
 */
final class JsonDecoder extends RowDecoder {
  private final List<Field> columns;
  private final Set<String> allColumns = new HashSet<>();
  private final IdentityHashMap<List<Field>, JsonKeys> keys = new IdentityHashMap<>();
  private final @Nullable JsonScanner scanner;
  private final JsonScalars scalars;
  private final boolean emptyLinesAreNull;
  private final boolean ignoresExtraFields;
  private int row;

  /** Without {@code scans}, Jackson parses every line. */
  JsonDecoder(ReadRequest request, TaskContext context, boolean scans) {
    super(request, context);
    TableProperties properties = new TableProperties(request.storage());
    columns = request.columns().stream().map(request.schema()::get).toList();
    request.schema().forEach(column -> allColumns.add(lowerCase(column.name())));
    scalars = new JsonScalars(request.storage(), context.settings(), badData);
    emptyLinesAreNull = properties.flag("text.null.empty.line", false);
    ignoresExtraFields = properties.flag("text.ignore.extra.fields", true);
    scanner =
        scans && ignoresExtraFields && !badData.refusesLoss()
            ? new JsonScanner(scalars, this::parseValue)
            : null;
  }

  @Override
  protected boolean decode(Text record, int recordRow, @Nullable Object[] values) {
    row = recordRow;
    if (scanner != null && scanner.read(record, row, columns, values)) {
      return true;
    }
    try (JsonParser parser =
        JsonSerDe.FACTORY.createParser(record.bytes(), record.start(), record.length())) {
      JsonToken first = parser.nextToken();
      if (first == null) {
        return emptyLinesAreNull;
      } else if (first == JsonToken.VALUE_NULL) {
        return true;
      } else if (first != JsonToken.START_OBJECT) {
        throw badData.failure(
            row, "expected one JSON object on each line, not " + BadData.quote(record));
      }
      members(parser, columns, values);
      if (hasMore(record, (int) parser.currentLocation().getByteOffset())) {
        badData.report("text after a line's JSON object was ignored", row, record);
      }
      return true;
    } catch (IOException e) {
      throw broken(e);
    }
  }

  private @Nullable Object parseValue(Text json, String name, DataType type) {
    try (JsonParser parser =
        JsonSerDe.FACTORY.createParser(json.bytes(), json.start(), json.length())) {
      parser.nextToken();
      return value(parser, name, type);
    } catch (IOException e) {
      throw broken(e);
    }
  }

  private SkepException broken(IOException e) {
    String reason =
        e instanceof JsonProcessingException json ? json.getOriginalMessage() : e.getMessage();
    return badData
        .failure(
            row,
            "not one whole JSON object: "
                + String.valueOf(reason).replaceFirst("(?s) \\(start marker.*", ""))
        .causedBy(e);
  }

  private static boolean hasMore(Text record, int from) {
    return from < record.length()
        && !record.slice(from, record.length()).toString().matches("[\\s,]*");
  }

  private void members(JsonParser parser, List<Field> fields, @Nullable Object[] values)
      throws IOException {
    JsonKeys known = keys.computeIfAbsent(fields, JsonKeys::new);
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      int position = known.position(key);
      parser.nextToken();
      if (position >= 0) {
        Field field = fields.get(position);
        values[position] = value(parser, field.name(), field.type());
      } else if (ignoresExtraFields || (fields == columns && allColumns.contains(lowerCase(key)))) {
        badData.dropped("keys that the table does not declare were ignored", row, Text.of(key));
        parser.skipChildren();
      } else {
        throw badData.failure(
            row, "the key '" + key + "' is no column, and text.ignore.extra.fields is false");
      }
    }
  }

  private @Nullable Object value(JsonParser parser, String name, DataType type) throws IOException {
    JsonToken token = parser.currentToken();
    if (token == JsonToken.VALUE_NULL) {
      return null;
    } else if (!type.isNested()) {
      return token.isScalarValue()
          ? scalars.read(parser, row, name, type)
          : scalars.parse(compact(parser), row, name, type);
    } else if (type instanceof ArrayType array && token == JsonToken.START_ARRAY) {
      List<@Nullable Object> elements = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        elements.add(value(parser, name, array.element()));
      }
      return elements;
    } else if (type instanceof MapType map && token == JsonToken.START_OBJECT) {
      Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
      for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
        parser.nextToken();
        entries.put(scalars.parse(key, row, name, map.key()), value(parser, name, map.value()));
      }
      return entries;
    } else if (type instanceof StructType struct && token == JsonToken.START_OBJECT) {
      @Nullable Object[] values = new Object[struct.fields().size()];
      members(parser, struct.fields(), values);
      return Arrays.asList(values);
    } else if (type instanceof UnionType union && token == JsonToken.START_OBJECT) {
      return union(parser, name, union);
    }
    throw mismatch(parser, name, type);
  }

  /** An object whose one key is the tag. */
  private UnionValue union(JsonParser parser, String name, UnionType type) throws IOException {
    String key = parser.nextFieldName();
    int tag = key != null && key.matches("\\d{1,3}") ? Integer.parseInt(key) : Integer.MAX_VALUE;
    if (tag < type.alternatives().size()) {
      parser.nextToken();
      Object value = value(parser, name, type.alternatives().get(tag));
      if (parser.nextToken() == JsonToken.END_OBJECT) {
        return new UnionValue(tag, value);
      }
    }
    throw mismatch(parser, name, type);
  }

  private SkepException mismatch(JsonParser parser, String name, DataType type) throws IOException {
    return badData.failure(
        row, "'" + parser.getText() + "' does not start the " + type + " of " + name);
  }

  /** An object or array where a string is expected stands for its own text. */
  private static String compact(JsonParser parser) throws IOException {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    try (JsonGenerator generator = JsonSerDe.FACTORY.createGenerator(text)) {
      generator.copyCurrentStructure(parser);
    }
    return text.toString(StandardCharsets.UTF_8);
  }

  private static String lowerCase(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
