package dev.punctual.format;

import java.io.FilterInputStream;
import java.io.IOException;
import java.util.Map;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.XMLReader;
import org.xml.sax.ext.DefaultHandler2;
import org.xml.sax.helpers.LocatorImpl;

/**
 * Reads Pegasus DAX 2 and 3. The counts in its header are often wrong and are ignored. A document
 * type is refused before any of it is read, so no entity is ever loaded or expanded.
 */
final class DaxReader extends DefaultHandler2 {
  private static final class Job {
    final Place place;
    final String id;
    final Workflow.Files files = new Workflow.Files();
    @Nullable String runtime;

    Job(Place place, String id, @Nullable String runtime) {
      this.place = place;
      this.id = id;
      this.runtime = runtime;
    }
  }

  /** The parser holds a whole tag or comment in memory, and has no limit of its own for that. */
  private final class Paced extends FilterInputStream {
    Paced() {
      super(source.bytes());
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      if (pending > Limits.TEXT) {
        throw place().error("a tag or comment is longer than the limit of %d bytes", Limits.TEXT);
      }
      int read = super.read(buffer, offset, length);
      pending += read;
      return read;
    }
  }

  private final Source source;
  private final Workflow workflow = new Workflow();
  private Locator locator = new LocatorImpl();
  private int depth;

  /** Bytes that the parser has taken since it last passed anything on. */
  private int pending;

  private @Nullable Job job;
  private @Nullable String child;
  private @Nullable StringBuilder runtimeProfile;

  private DaxReader(Source source) {
    this.source = source;
  }

  static Draft read(Source source) throws IOException {
    DaxReader handler = new DaxReader(source);
    try {
      XMLReader xml = SAXParserFactory.newDefaultNSInstance().newSAXParser().getXMLReader();
      xml.setProperty("http://xml.org/sax/properties/lexical-handler", handler);
      xml.setFeature("http://xml.org/sax/features/external-general-entities", false);
      xml.setFeature("http://xml.org/sax/features/external-parameter-entities", false);
      xml.setFeature("http://apache.org/xml/features/nonvalidating/load-external-dtd", false);
      xml.setContentHandler(handler);
      xml.setErrorHandler(handler);
      xml.parse(new InputSource(handler.new Paced()));
    } catch (SAXParseException e) {
      throw source
          .at(e.getLineNumber(), e.getColumnNumber())
          .error("this is not valid XML: %s", String.valueOf(e.getMessage()));
    } catch (SAXException e) {
      throw handler.place().error("this is not valid XML: %s", e.toString());
    } catch (ParserConfigurationException e) {
      throw new IllegalStateException(e);
    }
    return handler.workflow.toDraft(Map.of());
  }

  @Override
  public void setDocumentLocator(Locator locator) {
    this.locator = locator;
  }

  @Override
  public void startDTD(String name, @Nullable String publicId, @Nullable String systemId) {
    throw place().error("a DOCTYPE is not allowed, since it can load other files; remove it");
  }

  @Override
  public void startElement(String namespace, String name, String prefixed, Attributes values) {
    pending = 0;
    if (++depth > Limits.NESTING) {
      throw place().error("elements nest deeper than the limit of %d", Limits.NESTING);
    }
    if (depth == 1 && !name.equals("adag")) {
      throw place().error("found <%s> where a Pegasus DAX starts with <adag>", name);
    }
    switch (name) {
      case "job", "dag", "dax" ->
          job = new Job(place(), required(values, name, "id"), values.getValue("runtime"));
      case "uses" -> uses(values);
      case "profile" -> {
        if ("runtime".equalsIgnoreCase(values.getValue("key"))) {
          runtimeProfile = new StringBuilder();
        }
      }
      case "child" -> child = required(values, name, "ref");
      case "parent" -> {
        if (child == null) {
          throw place().error("<parent> stands outside a <child>; move it into one");
        }
        workflow.edge(place(), required(values, name, "ref"), child);
      }
      default -> {}
    }
  }

  @Override
  public void characters(char[] text, int start, int length) {
    if (runtimeProfile == null) {
      pending = 0;
    } else {
      runtimeProfile.append(text, start, length);
    }
  }

  @Override
  public void comment(char[] text, int start, int length) {
    pending = 0;
  }

  @Override
  public void endElement(String namespace, String name, String prefixed) {
    depth--;
    if (job != null && runtimeProfile != null && job.runtime == null) {
      job.runtime = runtimeProfile.toString();
    }
    runtimeProfile = null;
    if (depth == 1) {
      if (job != null) {
        add(job);
      }
      job = null;
      child = null;
    }
  }

  private void add(Job done) {
    String name = "job " + Place.quote(done.id);
    if (done.runtime == null) {
      throw done.place.error("%s has no runtime; add one in seconds, as in runtime=\"5\"", name);
    }
    double runtime = done.place.amount("the runtime of " + name, done.runtime);
    workflow.job(done.place, done.id, runtime, done.files);
  }

  private void uses(Attributes values) {
    String link = values.getValue("link");
    if (job != null && link != null) {
      String file = required(values, "uses", values.getIndex("name") < 0 ? "file" : "name");
      String size = values.getValue("size");
      double bytes = size == null ? 0 : place().amount("the size of " + Place.quote(file), size);
      job.files.add(file, link, bytes);
    }
  }

  private String required(Attributes values, String element, String name) {
    String value = values.getValue(name);
    if (value == null) {
      throw place().error("<%s> has no '%s'; add it", element, name);
    }
    return value;
  }

  private Place place() {
    return source.at(locator.getLineNumber(), 0);
  }
}
