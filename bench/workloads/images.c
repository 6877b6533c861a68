/* Draws noise, then resizes, encodes and decodes it as JPEG and PNG: floating point and integer loops.
   With an argument it takes another picture, size and quality, for training. */
#define STBI_NO_SIMD
#define STBI_NO_STDIO
#define STBI_NO_THREAD_LOCALS
#define STBI_WRITE_NO_STDIO
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#define STB_PERLIN_IMPLEMENTATION
#include <stdio.h>
#include "stb_image.h"
#include "stb_image_resize.h"
#include "stb_image_write.h"
#include "stb_perlin.h"

enum { SMALL = 600, LARGE = 1500 };
static unsigned char small[SMALL * SMALL * 3], large[LARGE * LARGE * 3], file[16 << 20];
static int length;

static void append(void *context, void *data, int size) {
    memcpy(file + length, data, size);
    length += size;
}

static void decode(void) {
    int width, height, channels;
    unsigned hash = 0;
    unsigned char *pixels = stbi_load_from_memory(file, length, &width, &height, &channels, 3);
    if (!pixels) exit(1);
    for (int i = 0; i < width * height * 3; i += 7) hash = hash * 31 + pixels[i];
    printf("%d %08x\n", length, hash);
    stbi_image_free(pixels);
    length = 0;
}

int main(int argc, char **argv) {
    int training = argc > 1, from = training ? 380 : SMALL, to = training ? 700 : LARGE;
    for (int i = 0; i < from * from * 3; i++) {
        int x = i / 3 % from, y = i / 3 / from;
        float noise = training ? stb_perlin_fbm_noise3(x / 17.f, y / 90.f, 7 + i % 3 * .3f, 2.3f, .4f, 3) + (x / 64 & 1) * .2f
                               : stb_perlin_fbm_noise3(x / 40.f, y / 40.f, i % 3, 2.f, .5f, 4);
        small[i] = (unsigned char)(int)(128 + 100 * noise);
    }
    for (int quality = training ? 40 : 55; quality < 100; quality += training ? 26 : 10) {
        stbir_resize_uint8(small, from, from, 0, large, to, to, 0, 3);
        stbi_write_jpg_to_func(append, 0, to, to, 3, large, quality);
        decode();
    }
    stbi_write_png_to_func(append, 0, from, from, 3, small, 0);
    decode();
    return 0;
}
