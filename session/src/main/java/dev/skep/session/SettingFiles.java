package dev.skep.session;

import dev.skep.exec.storage.FileErrors;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** Reads the settings of a configuration folder. */
public final class SettingFiles {
  private static final Pattern REFERENCE = Pattern.compile("\\$\\{(system:|env[:.])?([^}$ ]+)}");
  private static final int MAX_DEPTH = 20;

  private SettingFiles() {}

  /**
   * Reads each folder's hive-site.xml, the Metastore's own files and then skep.properties; the
   * later value wins.
   *
   * @param environment names more folders in which Hive's client looks for the Metastore
   */
  public static Map<String, String> read(List<Path> folders, Map<String, String> environment) {
    Map<String, String> values = new HashMap<>();
    MetastoreFiles metastore = new MetastoreFiles(values);
    metastore.readElsewhere(folders, environment);
    for (Path folder : folders) {
      Path site = folder.resolve("hive-site.xml");
      if (Files.exists(site)) {
        readSite(site, values);
      }
      metastore.readOwnFiles(folder);
      Path properties = folder.resolve("skep.properties");
      if (Files.exists(properties)) {
        readProperties(properties, values);
      }
    }
    metastore.finish(System.getProperties());
    values.replaceAll((key, value) -> resolve(value, values, 0));
    return values;
  }

  private static void readProperties(Path file, Map<String, String> values) {
    Properties properties = new Properties();
    try (Reader reader = Files.newBufferedReader(file)) {
      properties.load(reader);
    } catch (IOException | IllegalArgumentException e) {
      throw FileErrors.unreadable(file.toString(), e);
    }
    for (String key : properties.stringPropertyNames()) {
      values.put(key.replace("\uFEFF", ""), properties.getProperty(key).strip());
    }
  }

  static void readSite(Path file, Map<String, String> values) {
    try {
      DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultNSInstance();
      factory.setXIncludeAware(true);
      factory.setAttribute(XMLConstants.ACCESS_EXTERNAL_DTD, "file");
      DocumentBuilder builder = factory.newDocumentBuilder();
      builder.setErrorHandler(new DefaultHandler());
      NodeList properties = builder.parse(file.toFile()).getElementsByTagName("property");
      for (int i = 0; i < properties.getLength(); i++) {
        Element property = (Element) properties.item(i);
        String value = child(property, "value");
        if (!value.isEmpty()) {
          values.put(child(property, "name"), value);
        }
      }
    } catch (IOException | ParserConfigurationException | SAXException e) {
      throw FileErrors.unreadable(file.toString(), e);
    }
  }

  private static String child(Element parent, String name) {
    NodeList children = parent.getElementsByTagName(name);
    return children.getLength() == 0 ? "" : children.item(0).getTextContent().strip();
  }

  /** Fills in system properties, environment variables and other keys, as Hadoop does. */
  static String resolve(String value, Map<String, String> values, int depth) {
    return REFERENCE
        .matcher(value)
        .replaceAll(
            reference -> {
              String name = reference.group(2);
              String found =
                  reference.group().startsWith("${env") && reference.group(1) != null
                      ? System.getenv(name)
                      : System.getProperty(name, values.get(name));
              return Matcher.quoteReplacement(
                  found == null || found.contains(reference.group()) || depth == MAX_DEPTH
                      ? reference.group()
                      : resolve(found, values, depth + 1));
            });
  }
}
