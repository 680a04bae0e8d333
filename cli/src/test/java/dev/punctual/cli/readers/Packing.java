package dev.punctual.cli.readers;

import com.github.luben.zstd.ZstdOutputStream;
import com.ning.compress.lzf.LZFOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.LocalDateTime;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import net.jpountz.lz4.LZ4BlockOutputStream;
import org.xerial.snappy.SnappyOutputStream;

/** The ways in which an event log may be compressed. */
enum Packing {
  ZSTD,
  LZ4,
  LZF,
  SNAPPY,
  GZIP,
  ZIP;

  byte[] pack(byte[] plain) throws IOException {
    var packed = new ByteArrayOutputStream();
    try (OutputStream out = open(packed)) {
      out.write(plain);
    }
    return packed.toByteArray();
  }

  private OutputStream open(OutputStream out) throws IOException {
    return switch (this) {
      case ZSTD -> new ZstdOutputStream(out);
      case LZ4 -> new LZ4BlockOutputStream(out);
      case LZF -> new LZFOutputStream(out);
      case SNAPPY -> new SnappyOutputStream(out);
      case GZIP -> new GZIPOutputStream(out);
      case ZIP -> {
        var zip = new ZipOutputStream(out);
        var entry = new ZipEntry("logs/app-1");
        entry.setTimeLocal(LocalDateTime.of(2030, 1, 1, 0, 0));
        zip.putNextEntry(entry);
        yield zip;
      }
    };
  }
}
