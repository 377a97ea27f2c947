package dev.skep.exec.function.document;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.function.CallSite;
import dev.skep.exec.function.Cost;
import dev.skep.exec.function.declare.Compiled;
import dev.skep.exec.function.declare.Generation;
import dev.skep.exec.function.declare.Scalar;
import dev.skep.exec.function.declare.SessionZone;
import dev.skep.exec.function.declare.Signature;
import dev.skep.exec.function.declare.TableGenerating;
import dev.skep.exec.function.declare.Typed;
import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.MapType;
import dev.skep.exec.type.StructType;
import dev.skep.exec.type.TypeNames;
import dev.skep.exec.value.Text;
import dev.skep.exec.value.ValueText;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Functions that read JSON text. */
public final class JsonFunctions {
  private JsonFunctions() {}

  /** The second argument as a path. */
  public static final class SecondPath extends Compiled<JsonPath> {
    private final RecentDocuments documents;

    public SecondPath(CallSite site) {
      super(site, 1, JsonPath::new);
      documents = RecentDocuments.of(site);
    }
  }

  @Scalar(
      name = "get_json_object",
      doc = "The part of a at path b, made of $, .key, [index] and [*]; NULL if there is none.",
      example = "get_json_object('{\"a\":[{\"b\":1},{\"b\":2}]}', '$.a[*].b') = [1,2]",
      cost = Cost.HIGH)
  public static @Nullable Text get(SecondPath paths, Text json, Text path) {
    return paths.of(path).find(json, paths.documents.index(json));
  }

  @TableGenerating(
      name = "json_tuple",
      doc = "One row with the members of the JSON object a that the further arguments name.",
      example = "json_tuple('{\"a\":1,\"b\":[2]}', 'b', 'c') = [2], NULL")
  public static Generation tuple(Signature call) {
    return Tuples.of(call, site -> new MemberReader());
  }

  private static final class MemberReader implements Tuples.Reader {
    private final JsonIndex index = new JsonIndex();
    private Text json = Text.EMPTY;
    private Map<?, ?> members = Map.of();

    @Override
    public void read(Text document) {
      json = document;
      index.load(document);
      members =
          !index.isValid() && Json.parse(document, any -> true, false) instanceof Map<?, ?> object
              ? object
              : Map.of();
    }

    @Override
    public @Nullable Text part(Text name) {
      return index.isValid() && index.isObject(0)
          ? index.print(index.member(0, name), json)
          : Json.print(members.get(name.toString()));
    }
  }

  @Scalar(
      name = "json_read",
      doc = "Reads JSON as the type that b names.",
      example =
          "json_read('[{\"id\":1}]', 'array<struct<id:int,x:date>>') = [{\"id\":1,\"x\":null}]",
      cost = Cost.HIGH)
  @Typed("namedType")
  public static @Nullable Object read(CallSite site, SessionZone zone, Text json, Text unusedType) {
    Object tree = Json.parse(json, any -> true, true);
    if (tree == null && !List.of("", "null").contains(json.toString().strip())) {
      throw ErrorCode.INVALID_VALUE.raise("json_read was given text that is not JSON: " + json);
    }
    return convert(tree, site.function().resultType(), zone.id());
  }

  private static @Nullable Object convert(@Nullable Object tree, DataType type, ZoneId zone) {
    if (tree == null) {
      return null;
    } else if (type instanceof ArrayType array && tree instanceof List<?> elements) {
      return elements.stream().map(element -> convert(element, array.element(), zone)).toList();
    } else if (type instanceof MapType map && tree instanceof Map<?, ?> object) {
      Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
      object.forEach(
          (key, value) ->
              entries.put(convert(key, map.key(), zone), convert(value, map.value(), zone)));
      return entries;
    } else if (type instanceof StructType struct && tree instanceof Map<?, ?> object) {
      Map<String, @Nullable Object> members = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
      object.forEach((key, value) -> members.put(key.toString(), value));
      return struct.fields().stream()
          .map(field -> convert(members.get(field.name()), field.type(), zone))
          .toList();
    }
    Text text = Objects.requireNonNull(Json.print(tree));
    Object value = type.isNested() ? null : ValueText.parse(text, type, zone);
    if (value == null) {
      throw ErrorCode.INVALID_VALUE.raise("json_read cannot read " + text + " as " + type);
    }
    return value;
  }

  static Signature namedType(Signature call) {
    return call.returns(TypeNames.parse(call.constantString(1)));
  }
}
