/* Builds, prints, parses, sorts and compares a JSON document. With an argument it takes another, for training. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include "cJSON.h"
#include "cJSON_Utils.h"

static cJSON *flat_rows(void) {
    unsigned state = 7;
    cJSON *rows = cJSON_CreateArray();
    for (int i = 0; i < 300; i++) {
        cJSON *row = cJSON_CreateObject();
        for (int field = 0; field < 40; field++) {
            char key[32], text[160];
            state = state * 1664525 + 1013904223;
            sprintf(key, "Field_%u_%d", state >> 22, field);
            sprintf(text, "line %u\twith \"quotes\", a back\\slash and a long tail of ordinary words %x", state, i);
            if (field % 16 == 0) cJSON_AddNumberToObject(row, key, state >> 12);
            else cJSON_AddStringToObject(row, key, text);
        }
        cJSON_AddItemToArray(rows, row);
    }
    return rows;
}

static cJSON *nested_orders(void) {
    static const char *const towns[] = {"Oslo", "Sao Tome\n(harbour)", "\"Old\" Delhi", "Llanfair by the white hazel pool"};
    cJSON *orders = cJSON_CreateArray();
    for (unsigned i = 0; i < 400; i++) {
        cJSON *order = cJSON_CreateObject();
        char text[120];
        sprintf(text, "Deliver to gate %u in %s, and ring twice before noon", i * 37 % 91, towns[i % 4]);
        cJSON_AddStringToObject(order, "remark", text);
        cJSON_AddBoolToObject(order, "paid", i % 3);
        cJSON_AddNumberToObject(order, "Total", i * 12.25);
        cJSON *items = cJSON_AddArrayToObject(order, "items");
        for (unsigned item = 0; item < 2 + i % 9; item++) {
            sprintf(text, "article %x", (i + item) * 2654435761u);
            cJSON_AddItemToArray(items, cJSON_CreateString(text));
            cJSON_AddStringToObject(order, text, towns[item % 4]);
        }
        cJSON_AddItemToArray(orders, order);
    }
    return orders;
}

int main(int argc, char **argv) {
    unsigned hash = 0;
    cJSON *rows = argc > 1 ? nested_orders() : flat_rows();
    for (int round = 0; round < 50; round++) {
        char *text = round & 1 ? cJSON_Print(rows) : cJSON_PrintUnformatted(rows);
        cJSON_Minify(text);
        cJSON *copy = cJSON_Parse(text), *row;
        cJSON_ArrayForEach(row, copy) cJSONUtils_SortObject(row);
        if (!cJSON_Compare(rows, copy, 1)) return 1;
        hash = hash * 31 + strlen(text) + strlen(copy->child->child->string);
        cJSON_Delete(copy);
        free(text);
    }
    printf("%08x\n", hash);
    return 0;
}
