package dev.skep.exec.function.document;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.function.CallSite;
import dev.skep.exec.function.Cost;
import dev.skep.exec.function.NullResult;
import dev.skep.exec.function.declare.Compiled;
import dev.skep.exec.function.declare.Scalar;
import dev.skep.exec.permission.Permission;
import dev.skep.exec.permission.Permissions;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.value.Text;
import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import javax.xml.XMLConstants;
import javax.xml.namespace.QName;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathExpression;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** XPath 1.0 over XML text. Documents cannot refer to other files. */
public final class Xml {
  private Xml() {}

  /** A parser, and the second argument as an XPath. */
  public static final class Query extends Compiled<XPathExpression> {
    private final DocumentBuilder parser;

    public Query(CallSite site) throws ParserConfigurationException {
      super(site, 1, path -> compile(path, site.settings()));
      DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
      factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
      factory.setFeature("http://xml.org/sax/features/external-general-entities", false);
      factory.setFeature("http://xml.org/sax/features/external-parameter-entities", false);
      factory.setFeature("http://apache.org/xml/features/nonvalidating/load-external-dtd", false);
      parser = factory.newDocumentBuilder();
      parser.setErrorHandler(new DefaultHandler());
    }

    private static XPathExpression compile(Text path, Settings settings) {
      // The JDK adds this function of XSLT's to XPath.
      if (path.toString().contains("system-property")) {
        Permissions.of(settings).require(Permission.ENVIRONMENT, "use system-property in an XPath");
      }
      try {
        return XPathFactory.newDefaultInstance().newXPath().compile(path.toString());
      } catch (XPathExpressionException e) {
        throw ErrorCode.INVALID_VALUE.raise("invalid XPath '" + path + "'").causedBy(e);
      }
    }

    /** Null if the document or the path is empty. */
    private @Nullable Object evaluate(String xml, Text path, QName kind) {
      try {
        return xml.isEmpty() || path.length() == 0
            ? null
            : of(path).evaluate(parser.parse(new InputSource(new StringReader(xml))), kind);
      } catch (SAXException | IOException | XPathExpressionException e) {
        throw ErrorCode.INVALID_VALUE
            .raise("cannot apply '" + path + "' to '" + xml + "': " + e.getMessage())
            .causedBy(e);
      }
    }
  }

  @Scalar(
      name = "xpath",
      doc = "The values of the text and attribute nodes of a at path b.",
      example = "xpath('<a><b>1</b><b>2</b></a>', 'a/b/text()') = [\"1\",\"2\"]",
      cost = Cost.HIGH)
  public static List<Text> values(Query query, String xml, Text path) {
    if (!(query.evaluate(xml, path, XPathConstants.NODESET) instanceof NodeList nodes)) {
      return List.of();
    }
    return IntStream.range(0, nodes.getLength())
        .mapToObj(i -> nodes.item(i).getNodeValue())
        .filter(Objects::nonNull)
        .map(Text::of)
        .toList();
  }

  @Scalar(
      name = "xpath_string",
      doc = "The text of the first node of a at path b.",
      example = "xpath_string('<a><b>x</b></a>', 'a/b') = x",
      cost = Cost.HIGH)
  public static @Nullable String string(Query query, String xml, Text path) {
    return (String) query.evaluate(xml, path, XPathConstants.STRING);
  }

  @Scalar(
      name = "xpath_boolean",
      doc = "Whether the XPath b holds of a, or finds a node.",
      example = "xpath_boolean('<a><b/></a>', 'a/c') = false",
      cost = Cost.HIGH)
  public static @Nullable Boolean holds(Query query, String xml, Text path) {
    return (Boolean) query.evaluate(xml, path, XPathConstants.BOOLEAN);
  }

  @Scalar(
      name = {"xpath_double", "xpath_number"},
      doc = "The XPath b over a as a double; NaN if it is no number.",
      example = "xpath_double('<a><b>1</b><b>2</b></a>', 'sum(a/b)') = 3.0",
      cost = Cost.HIGH)
  public static double asDouble(Query query, NullResult result, String xml, Text path) {
    return query.evaluate(xml, path, XPathConstants.NUMBER) instanceof Double number
        ? number
        : result.none();
  }

  @Scalar(
      name = "xpath_float",
      doc = "xpath_double as a float.",
      example = "xpath_float('<a>1.5</a>', 'a') = 1.5",
      cost = Cost.HIGH)
  public static float asFloat(Query query, NullResult result, String xml, Text path) {
    return (float) asDouble(query, result, xml, path);
  }

  @Scalar(
      name = "xpath_long",
      doc = "xpath_double as a bigint; 0 if it is no number.",
      example = "xpath_long('<a>1.5</a>', 'a') = 1",
      cost = Cost.HIGH)
  public static long asLong(Query query, NullResult result, String xml, Text path) {
    return (long) asDouble(query, result, xml, path);
  }

  @Scalar(
      name = "xpath_int",
      doc = "xpath_double as an int.",
      example = "xpath_int('<a>x</a>', 'a') = 0",
      cost = Cost.HIGH)
  public static int asInt(Query query, NullResult result, String xml, Text path) {
    return (int) asDouble(query, result, xml, path);
  }

  @Scalar(
      name = "xpath_short",
      doc = "xpath_double as a smallint.",
      example = "xpath_short('<a>7</a>', 'a * 2') = 14",
      cost = Cost.HIGH)
  public static short asShort(Query query, NullResult result, String xml, Text path) {
    return (short) asInt(query, result, xml, path);
  }
}
