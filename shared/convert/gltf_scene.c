// Nodes that move become bones, with their ancestors. Any other node is fixed to the nearest bone above it.
#include "convert/gltf.h"
#include "convert/skeleton.h"

#include <assimp/cimport.h>

typedef struct {
    const struct aiNode *source;
    size_t parent; // The root is its own parent.
    wk_bone_transform place;
    bool is_bone;
    uint32_t bone;
} gltf_node;

typedef struct {
    wk_import *import;
    const struct aiScene *scene;
    const wk_gltf_mapping *mappings;
    WK_ARRAY(gltf_node) nodes; // Parents come first.
    size_t *by_number;         // Indices into `nodes`, by the number in a node's name.
    size_t number_count;
} scene_reader;

static wk_bone_transform transform_from(const struct aiMatrix4x4 *m) {
    return (wk_bone_transform){
        {{m->c3, m->c1, m->c2, m->c4}, {m->a3, m->a1, m->a2, m->a4}, {m->b3, m->b1, m->b2, m->b4}}};
}

static wk_bone_pose pose_from(struct aiVector3D position, struct aiQuaternion rotation, struct aiVector3D scale) {
    return wk_pose_from_y_up((wk_bone_pose){{position.x, position.y, position.z},
                                            {rotation.x, rotation.y, rotation.z, rotation.w},
                                            {scale.x, scale.y, scale.z}});
}

/// The slot in `by_number` for a name; a spare one for a node that assimp made up.
static size_t *slot_for(const scene_reader *reader, const struct aiString *name) {
    char *end;
    const size_t number = strtoul(name->data, &end, 10);
    return &reader->by_number[end > name->data && number < reader->number_count ? number : reader->number_count];
}

/// A node outside the scene counts as the root.
static gltf_node *node_named(const scene_reader *reader, const struct aiString *name) {
    return &reader->nodes.items[*slot_for(reader, name)];
}

static void list_nodes(scene_reader *reader) {
    const struct aiNode *root = reader->scene->mRootNode;
    WK_PUSH(reader->nodes, (gltf_node){.source = root, .place = transform_from(&root->mTransformation)});
    for (size_t i = 0; i < reader->nodes.count; i++) {
        const gltf_node parent = reader->nodes.items[i];
        *slot_for(reader, &parent.source->mName) = i;
        for (unsigned k = 0; k < parent.source->mNumChildren; k++) {
            const struct aiNode *child = parent.source->mChildren[k];
            const wk_bone_transform local = transform_from(&child->mTransformation);
            WK_PUSH(reader->nodes, (gltf_node){child, i, wk_bone_transform_join(&parent.place, &local)});
        }
    }
}

static size_t mark_bones(scene_reader *reader) {
    size_t count = 0;
    for (unsigned i = 0; i < reader->scene->mNumAnimations; i++) {
        const struct aiAnimation *animation = reader->scene->mAnimations[i];
        for (unsigned k = 0; k < animation->mNumChannels; k++) {
            gltf_node *node = node_named(reader, &animation->mChannels[k]->mNodeName);
            for (; !node->is_bone; node = &reader->nodes.items[node->parent], count++)
                node->is_bone = true;
        }
    }
    return count;
}

static void add_bones(scene_reader *reader) {
    wk_builder *builder = &reader->import->model;
    WK_EACH (node, reader->nodes) {
        const uint32_t above = reader->nodes.items[node->parent].bone;
        node->bone = node->is_bone ? (uint32_t)builder->bones.count : above;
        if (!node->is_bone)
            continue;
        struct aiVector3D scale, position;
        struct aiQuaternion rotation;
        aiDecomposeMatrix(&node->source->mTransformation, &scale, &rotation, &position);
        const char *name = node->source->mName.data, *space = strchr(name, ' ');
        wk_skeleton_add_bone(builder, space ? space + 1 : name, above, pose_from(position, rotation, scale));
    }
}

/// Returns the key at or before `time`, and how far it is from there to the next. Every kind starts with its time.
static unsigned find_key(const void *keys, size_t size, unsigned count, double time, float *share) {
    unsigned low = 0, high = count - 1;
    const char *bytes = keys;
    while (high - low > 1) {
        const unsigned middle = (low + high) / 2;
        *(*(const double *)(bytes + middle * size) <= time ? &low : &high) = middle;
    }
    const double from = *(const double *)(bytes + low * size), to = *(const double *)(bytes + high * size);
    *share = to > from ? (float)WK_CLAMP((time - from) / (to - from), 0, 1) : 0;
    return low;
}

static struct aiVector3D sample_vector(const struct aiVectorKey *keys, unsigned count, double time) {
    float share;
    const unsigned key = find_key(keys, sizeof *keys, count, time, &share);
    const struct aiVector3D from = keys[key].mValue, to = keys[WK_MIN(key + 1, count - 1)].mValue;
    return (struct aiVector3D){wk_lerp(from.x, to.x, share), wk_lerp(from.y, to.y, share),
                               wk_lerp(from.z, to.z, share)};
}

static struct aiQuaternion sample_rotation(const struct aiQuatKey *keys, unsigned count, double time) {
    float share;
    const unsigned key = find_key(keys, sizeof *keys, count, time, &share);
    struct aiQuaternion rotation;
    aiQuaternionInterpolate(&rotation, &keys[key].mValue, &keys[WK_MIN(key + 1, count - 1)].mValue, share);
    return rotation;
}

/// Leaves alone whatever the channel has no keys for.
static void sample_channel(const struct aiNodeAnim *channel, double time, wk_bone_pose *pose) {
    struct aiVector3D position = {pose->position[1], pose->position[2], pose->position[0]};
    struct aiQuaternion rotation = {pose->rotation[3], pose->rotation[1], pose->rotation[2], pose->rotation[0]};
    struct aiVector3D scale = {pose->scale[1], pose->scale[2], pose->scale[0]};
    if (channel->mNumPositionKeys)
        position = sample_vector(channel->mPositionKeys, channel->mNumPositionKeys, time);
    if (channel->mNumRotationKeys)
        rotation = sample_rotation(channel->mRotationKeys, channel->mNumRotationKeys, time);
    if (channel->mNumScalingKeys)
        scale = sample_vector(channel->mScalingKeys, channel->mNumScalingKeys, time);
    *pose = pose_from(position, rotation, scale);
}

static void add_sequence(const scene_reader *reader, const struct aiAnimation *animation) {
    wk_builder *builder = &reader->import->model;
    const double seconds = animation->mDuration / animation->mTicksPerSecond;
    const uint64_t count = wk_skeleton_frames_for(seconds);
    wk_bone_pose *frames = wk_skeleton_add_sequence(builder, animation->mName.data, count, (float)seconds, true);
    if (!frames)
        wk_import_warn(reader->import, "animation past the limit of %d bone poses is left out", WK_MAX_POSES);
    for (unsigned k = 0; frames && k < animation->mNumChannels; k++) {
        const struct aiNodeAnim *channel = animation->mChannels[k];
        const gltf_node *node = node_named(reader, &channel->mNodeName);
        if (strcmp(node->source->mName.data, channel->mNodeName.data) != 0)
            continue;
        for (uint64_t frame = 0; frame < count; frame++)
            sample_channel(channel, animation->mDuration * (double)frame / (double)WK_MAX(count - 1, 1),
                           &frames[frame * builder->bones.count + node->bone]);
    }
}

static void add_animation(scene_reader *reader) {
    const size_t bones = mark_bones(reader);
    if (bones > WK_MODEL_MAX_BONES)
        wk_import_warn(reader->import, "it stands still: %zu moving nodes are over the limit of %d", bones,
                       WK_MODEL_MAX_BONES);
    if (bones == 0 || bones > WK_MODEL_MAX_BONES)
        return;
    add_bones(reader);
    for (unsigned i = 0; i < reader->scene->mNumAnimations; i++)
        add_sequence(reader, reader->scene->mAnimations[i]);
}

/// What moves one vertex: its bones, and the weighted sum of their transforms at rest.
typedef struct {
    wk_influences influences;
    wk_bone_transform sum;
    float weight;
} vertex_binding;

static void bind(vertex_binding *binding, const gltf_node *node, const wk_bone_transform *transform, float weight) {
    wk_influences_add(&binding->influences, node->bone, weight);
    binding->weight += weight;
    for (int i = 0; i < 12; i++)
        binding->sum.rows[i / 4][i % 4] += weight * transform->rows[i / 4][i % 4];
}

static vertex_binding *bind_vertices(const scene_reader *reader, const gltf_node *node, const struct aiMesh *mesh) {
    vertex_binding *bindings = WK_NEW(vertex_binding, mesh->mNumVertices);
    for (unsigned i = 0; i < mesh->mNumBones; i++) {
        const struct aiBone *joint = mesh->mBones[i];
        const gltf_node *mover = node_named(reader, &joint->mName);
        const wk_bone_transform to_joint = transform_from(&joint->mOffsetMatrix),
                                transform = wk_bone_transform_join(&mover->place, &to_joint);
        for (unsigned k = 0; k < joint->mNumWeights; k++)
            if (joint->mWeights[k].mVertexId < mesh->mNumVertices && joint->mWeights[k].mWeight > 0)
                bind(&bindings[joint->mWeights[k].mVertexId], mover, &transform, joint->mWeights[k].mWeight);
    }
    for (unsigned i = 0; i < mesh->mNumVertices; i++)
        if (bindings[i].weight == 0)
            bind(&bindings[i], node, &node->place, 1);
    return bindings;
}

static wk_corner place_corner(const scene_reader *reader, const struct aiMesh *mesh, unsigned index,
                              const vertex_binding *binding) {
    const wk_gltf_mapping *mapping = &reader->mappings[mesh->mMaterialIndex];
    wk_corner corner = wk_assimp_corner(mesh, index, mapping->uv_set);
    wk_model_vertex *vertex = &corner.vertex;
    const wk_vec3 uv = {vertex->uv[0], vertex->uv[1], 1};
    for (int i = 0; i < 2; i++)
        vertex->uv[i] = wk_dot(wk_vec_from(mapping->rows[i]), uv);
    wk_vec_store(wk_scale(wk_transform_point(&binding->sum, wk_vec_from(vertex->position)), 1 / binding->weight),
                 vertex->position);
    wk_vec_store(wk_transform_normal(&binding->sum, wk_vec_from(vertex->normal)), vertex->normal);
    if (mesh->mColors[0])
        vertex->color = wk_gltf_color(mesh->mColors[0][index]) | wk_rgba(0, 0, 0, 255);
    corner.weights = wk_influences_pack(&binding->influences, reader->import->model.bones.count);
    return corner;
}

static void add_mesh(const scene_reader *reader, const gltf_node *node, const struct aiMesh *mesh) {
    wk_builder *builder = &reader->import->model;
    if (!mesh->mVertices || mesh->mMaterialIndex >= reader->scene->mNumMaterials ||
        builder->triangle_count > WK_MAX_TRIANGLES)
        return;
    vertex_binding *bindings = bind_vertices(reader, node, mesh);
    wk_builder_use(builder, mesh->mMaterialIndex);
    for (unsigned f = 0; f < mesh->mNumFaces; f++) {
        const unsigned *indices = mesh->mFaces[f].mIndices;
        if (mesh->mFaces[f].mNumIndices != 3 ||
            WK_MAX(indices[0], WK_MAX(indices[1], indices[2])) >= mesh->mNumVertices)
            continue;
        const bool mirrored = wk_transform_mirrors(&bindings[indices[0]].sum);
        wk_corner corners[3];
        for (int i = 0; i < 3; i++)
            corners[mirrored ? 2 - i : i] = place_corner(reader, mesh, indices[i], &bindings[indices[i]]);
        wk_builder_add_triangle(builder, corners);
    }
    free(bindings);
}

void wk_gltf_add_scene(wk_import *import, const struct aiScene *scene, const json_t *document) {
    if (!scene->mRootNode)
        return;
    const size_t node_count = json_array_size(json_object_get(document, "nodes"));
    scene_reader reader = {import, scene, wk_gltf_add_materials(import, scene, document),
                           .by_number = WK_ARENA_NEW(&import->arena, size_t, node_count + 1),
                           .number_count = node_count};
    list_nodes(&reader);
    add_animation(&reader);
    WK_EACH (node, reader.nodes)
        for (unsigned i = 0; i < node->source->mNumMeshes; i++)
            if (node->source->mMeshes[i] < scene->mNumMeshes)
                add_mesh(&reader, node, scene->mMeshes[node->source->mMeshes[i]]);
    WK_RELEASE(reader.nodes);
}
