package dev.punctual.report;

/**
 * A link on a page. Anywhere else it is just its text.
 *
 * @param address never a user's; without one it is plain text, as for the page that is shown
 */
public record Link(String text, String address) {
  String toHtml() {
    return address.isEmpty()
        ? Text.fill("<b>%s</b>", text)
        : Text.fill("<a href='%s'>%s</a>", address, text);
  }

  @Override
  public String toString() {
    return text;
  }
}
